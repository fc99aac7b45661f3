/*
 * In fast mode, cusimcc instruments only the files whose device code uses `volatile`. These hooks
 * keep a warp in lockstep at such accesses, and let other threads run while one polls a flag.
 */
#include <string.h>

#include "core/support.h"
#include "exec/convergence.h"
#include "exec/polling.h"

// Every lane must make its volatile access before any lane makes its next plain one.
static __thread bool follows_volatile_access;

static void on_volatile_access(const void *address, size_t bytes, bool is_write, Frame call) {
    if (!cusim_in_kernel()) return;
    if (!is_write) poll_at(address, bytes, call.site);
    converge_at_access(address, is_write, call);
    follows_volatile_access = true;
}

static void on_plain_access(void) {
    if (!follows_volatile_access) return;
    follows_volatile_access = false;
    if (cusim_in_kernel()) converge(CALL_FRAME);
}

static void do_nothing(void) {
}

#define ALIAS(name, function) EXPORTED void __tsan_##name(void) __attribute__((alias(#function)));
#define HOOKS_FOR(prefix, bytes)                                                                   \
    EXPORTED void __tsan_##prefix##volatile_read##bytes(const void *address) {                     \
        on_volatile_access(address, bytes, false, CALL_FRAME);                                     \
    }                                                                                              \
    EXPORTED void __tsan_##prefix##volatile_write##bytes(const void *address) {                    \
        on_volatile_access(address, bytes, true, CALL_FRAME);                                      \
    }                                                                                              \
    ALIAS(prefix##read##bytes, on_plain_access) ALIAS(prefix##write##bytes, on_plain_access)
#define HOOKS(bytes) HOOKS_FOR(, bytes) HOOKS_FOR(unaligned_, bytes)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)
ALIAS(read_range, on_plain_access)
ALIAS(write_range, on_plain_access)
ALIAS(init, do_nothing)
ALIAS(vptr_read, do_nothing)
ALIAS(vptr_update, do_nothing)

// clang calls these in place of the C library's functions.
EXPORTED void *__tsan_memmove(void *to, const void *from, size_t bytes) {
    return memmove(to, from, bytes);
}

EXPORTED void *__tsan_memcpy(void *to, const void *from, size_t bytes) {
    return memmove(to, from, bytes);
}

EXPORTED void *__tsan_memset(void *to, int value, size_t bytes) {
    return memset(to, value, bytes);
}
