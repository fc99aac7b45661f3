/*
 * The functions that instrumented code calls before each load and store.
 *
 * cusimcc compiles with -fsanitize=thread, which inserts these calls, but links this file instead
 * of ThreadSanitizer. The two hooks for aligned 4-byte accesses are in the checker's fast_path.c.
 */
#include "hooks.h"

#include <stdlib.h>
#include <string.h>

#include "core/support.h"
#include "exec/polling.h"

Allocation *allocation_cache[CACHED_SITES];

static inline __attribute__((always_inline)) void notify(Access access) {
    const char *address = access.address;
    if (address >= access.frame && address < stack_top) {
        NOTIFY(local_access, &access);
        return;
    }
    if (!(access.allocation = cached_allocation_at(address, access.bytes, access.site))) {
        allocation_cache[(uintptr_t)access.site % CACHED_SITES] = allocation_of(address);
        access.allocation = cached_allocation_at(address, access.bytes, access.site);
    }
    NOTIFY(access, &access);
}

static inline __attribute__((always_inline)) void on_access(const char *address, size_t bytes,
                                                            Action action, bool is_volatile,
                                                            size_t alignment, Caller caller) {
    if (!kernel_is_running) return check_host_access(address, bytes, action != READS, caller.site);
    notify((Access){address, bytes, caller.site, NULL, caller.stack, action, alignment, is_volatile,
                    COMPILED_CODE});
}

void check_lane_access(Origin origin, const void *address, size_t bytes, bool is_write,
                       CusimSite site) {
    bool is_aligned = bytes <= 16 && ((bytes | (uintptr_t)address) & (bytes - 1)) == 0;
    if (kernel_is_running)
        notify((Access){address, bytes, site, NULL, __builtin_frame_address(0), is_write,
                        is_aligned ? bytes : 1, false, origin});
}

// The lanes have met, so this is ordered like an access between two __syncwarp() calls.
void check_warp_access(const WarpAccess *access) {
    if (!kernel_is_running) return;
    unsigned warp = thread_number() / WARP_SIZE;
    const Thread *lanes = &running_block()->threads[(size_t)warp * WARP_SIZE];
    uint3 self = threadIdx;
    check_warp_passed(warp);
    for (unsigned lane = 0; lane < access->lane_count; lane++) {
        threadIdx = lanes[lane].index; // for a finding to name
        check_lane_access(access->origin, access->addresses[lane], access->bytes, access->is_write,
                          access->site);
    }
    threadIdx = self;
    check_warp_passed(warp);
    NOTIFY(warp_access, access);
}

void check_counted_work(const CusimCounts *counts, CusimSite site) {
    if (kernel_is_running) NOTIFY(counted_work, counts, site);
}

void on_word_access(const char *address, Mode mode, Caller caller) {
    on_access(address, 4, mode, false, 4, caller);
}

void on_range(const void *address, size_t bytes, Mode mode, Caller caller) {
    if (bytes > 0) on_access(address, bytes, mode, false, 1, caller);
}

void check_atomic(const void *address, size_t bytes, CusimAtomicKind kind, CusimSite site,
                  const void *stack) {
    if (kernel_is_running)
        on_access(address, bytes, UPDATES + kind, false, bytes, (Caller){site, stack});
}

// Shared memory needs no lockstep here: the checker reports code that relies on it as a race.
static void before_volatile_access(const void *address, size_t bytes, Mode mode, Frame call) {
    if (mode == READS) poll_at(address, bytes, call.site);
    const Allocation *allocation = allocation_of(address);
    if (allocation && allocation->kind != CUSIM_SHARED)
        converge_at_access(address, mode == WRITES, call);
}

#define HOOK(name, bytes, mode, is_volatile, alignment)                                            \
    EXPORTED void __tsan_##name##bytes(const void *address) {                                      \
        if ((is_volatile) && kernel_is_running)                                                    \
            before_volatile_access(address, bytes, mode, CALL_FRAME);                              \
        on_access(address, bytes, mode, is_volatile, alignment, CALLER);                           \
    }
#define HOOKS(bytes)                                                                               \
    HOOK(volatile_read, bytes, READS, true, bytes)                                                 \
    HOOK(volatile_write, bytes, WRITES, true, bytes)                                               \
    HOOK(unaligned_read, bytes, READS, false, 1)                                                   \
    HOOK(unaligned_write, bytes, WRITES, false, 1)                                                 \
    HOOK(unaligned_volatile_read, bytes, READS, true, 1)                                           \
    HOOK(unaligned_volatile_write, bytes, WRITES, true, 1)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)
HOOK(read, 1, READS, false, 1)
HOOK(write, 1, WRITES, false, 1)
HOOK(read, 2, READS, false, 2)
HOOK(write, 2, WRITES, false, 2)
HOOK(read, 8, READS, false, 8)
HOOK(write, 8, WRITES, false, 8)
HOOK(read, 16, READS, false, 16)
HOOK(write, 16, WRITES, false, 16)

EXPORTED void __tsan_read_range(const void *address, size_t bytes) {
    on_range(address, bytes, READS, CALLER);
}

EXPORTED void __tsan_write_range(const void *address, size_t bytes) {
    on_range(address, bytes, WRITES, CALLER);
}

// The compilers also emit calls to these, but the simulator does not need them.
#define UNUSED_HOOK(name)                                                                          \
    EXPORTED void __tsan_##name(void) {                                                            \
    }
UNUSED_HOOK(init)
UNUSED_HOOK(vptr_read)
UNUSED_HOOK(vptr_update)

// The data that -fsanitize=bounds and -fsanitize=alignment pass to their handlers. These find what
// the hooks above cannot: a bad index into a local array and, with clang, a misaligned struct.
typedef struct {
    uint16_t kind, signedness_and_size;
    char name[];
} TypeDescription;

typedef struct {
    const char *file;
    uint32_t line, column;
    const TypeDescription *type;
    union {
        const TypeDescription *index_type;
        unsigned char alignment_log;
    };
} CheckedPlace;

EXPORTED void __ubsan_handle_out_of_bounds(const CheckedPlace *place, uintptr_t index) {
    const char *bracket = strchr(place->type->name, '[');
    size_t length = bracket ? strtoul(bracket + 1, NULL, 10) : 0;
    bool is_int = place->index_type->signedness_and_size == (5 << 1 | 1); // 2^5 bits, signed
    if (kernel_is_running && length > 1)
        NOTIFY(overrun, &(Overrun){is_int ? (int)index : (long long)index, length,
                                   strchr(bracket + 1, '[') != NULL, CALLER.site});
}

EXPORTED void __ubsan_handle_type_mismatch_v1(const CheckedPlace *place, const void *address) {
    size_t alignment = (size_t)1 << place->alignment_log;
    if (kernel_is_running) on_access(address, alignment, READS, false, alignment, CALLER);
}

// clang also checks the alignment that functions such as malloc promise. That check is not needed.
EXPORTED void __ubsan_handle_alignment_assumption(void) {
}
