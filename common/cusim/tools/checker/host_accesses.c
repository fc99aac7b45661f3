/* Checks each load and store in host code. Most go to ordinary memory, and need no lock. */
#include "api/calls.h"
#include "api/streams/host_functions.h"
#include "downloads.h"
#include "poison.h"
#include "shadow.h"

enum { CACHED = 4, FLAG_SLOTS = 1021 };

static __thread const Work *host_function;
static __thread const void *host_function_stack;
static __thread Allocation *recent[CACHED];

// The addresses that host functions have written. A thread that reads one of them is treated as
// having synchronized with those host functions.
static const void *_Atomic written_flags[FLAG_SLOTS];
static _Atomic bool has_written_flags;

// A read of a word that a kernel may be updating atomically. It is harmless if it only gives the
// first guess of a compare-and-swap, so it is reported only when something else comes next.
static __thread struct {
    HistoryId history;
    CusimSite site;
    const Allocation *allocation;
    const void *address;
    size_t bytes;
} guess;

void check_host_compare(const void *address) {
    if (address == guess.address) guess.address = NULL;
}

void check_runtime_call(void) {
    const void *address = guess.address;
    guess.address = NULL;
    if (address)
        require_awaited(guess.history, READS, guess.site, guess.allocation, address, guess.bytes);
}

static void check_history(HistoryId history, Mode mode, CusimSite site,
                          const Allocation *allocation, const void *address, size_t bytes) {
    if (mode == READS && bytes <= sizeof(long) && has_only_atomics_pending(history))
        guess = (__typeof__(guess)){history, site, allocation, address, bytes};
    else
        require_awaited(history, mode, site, allocation, address, bytes);
}

void check_host_function(const Work *work) {
    host_function = work;
    host_function_stack = __builtin_frame_address(0);
    compact_pages();
}

void check_host_signal(const void *address, bool is_write) {
    if (!host_function && !has_written_flags) return;
    const void *_Atomic *slot = &written_flags[(uintptr_t)address % FLAG_SLOTS];
    if (host_function) {
        bool is_local = address > __builtin_frame_address(0) && address < host_function_stack;
        if (!is_write || is_local) return;
        *slot = address;
        has_written_flags = true;
    } else if (!is_write && *slot == address) {
        *slot = NULL;
        lock_runtime();
        observe_host_functions();
        unlock_runtime();
    }
}

static _Noreturn void report_host_access(const char *kind, const char *ending, const char *advice,
                                         Mode mode, const Allocation *allocation,
                                         const void *address, size_t bytes, CusimSite site) {
    Report finding = error_at(site, kind, "the host %s %s%s", verb_for(mode),
                              element_phrase(allocation, address, bytes).text, ending);
    add_origin(&finding, allocation);
    stop_at_finding(&finding, advice);
}

static Allocation *cached_allocation(const void *address, size_t bytes) {
    for (int i = 0; i < CACHED; i++)
        if (is_live(recent[i]) && holds(recent[i], address, bytes) &&
            recent[i]->kind != CUSIM_DEVICE)
            return recent[i];
    return NULL;
}

// Returns NULL for ordinary host memory.
static Allocation *find_allocation(const void *address, size_t bytes, Mode mode, CusimSite site) {
    static __thread unsigned oldest;
    Allocation *found = allocation_of(address);
    if (!found) return NULL;
    if (found->kind == CUSIM_DEVICE || found->kind == CUSIM_SHARED)
        report_host_access(
            "device-pointer-on-host", ", which is in device memory",
            "Usual cause: a device pointer or variable used without cudaMemcpy, or a kernel "
            "called without <<<>>>.",
            mode, found, address, bytes, site);
    if (!is_live(found))
        report_host_access("use-after-free", ", which has been freed",
                           "Usual cause: the result is read after cudaFreeHost or cudaFree.", mode,
                           found, address, bytes, site);
    if (found->kind != CUSIM_REGISTERED && !holds(found, address, bytes))
        report_host_access("out-of-bounds", "",
                           "Usual cause: <= for <, or a size in elements where bytes are wanted.",
                           mode, found, address, bytes, site);
    return recent[oldest++ % CACHED] = found;
}

static void check_order(Allocation *allocation, const char *address, size_t bytes, Mode mode,
                        CusimSite site) {
    const char *end =
        allocation->start + allocation->bytes; // an access may run past registered memory
    if (bytes < (size_t)(end - address)) end = address + bytes;
    for (const char *at = address; at < end;) {
        ShadowSpan span = shadow_span_at(allocation, at, (size_t)(end - at));
        if (host_function)
            record_use(span, &(NewUse){host_function, mode, site, false}, allocation, at);
        for (size_t i = span.first; !host_function && i < span.end; i++)
            if (i == span.first || history_at(span.page, i) != history_at(span.page, i - 1))
                check_history(history_at(span.page, i), mode, site, allocation, address, bytes);
        at += span.bytes;
    }
}

static void check_known_memory(const void *address, size_t bytes, Mode mode, CusimSite site) {
    Allocation *allocation = cached_allocation(address, bytes);
    if (!allocation || !all_is_awaited) {
        lock_runtime();
        check_runtime_call();
        if (!is_live(allocation)) allocation = find_allocation(address, bytes, mode, site);
        if (allocation) check_order(allocation, address, bytes, mode, site);
        unlock_runtime();
    }
    if (allocation && mode == READS && bytes <= 16 && is_still_poison(allocation, address, bytes))
        report_host_access(
            "uninitialized-read", ", which nothing has written",
            "Usual cause: managed memory taken to start as zero, or a grid with too few threads.",
            mode, allocation, address, bytes, site);
}

static inline void check_access(const void *address, size_t bytes, bool is_write, CusimSite site) {
    if (in_arena(address) || may_be_registered(address))
        check_known_memory(address, bytes, is_write ? WRITES : READS, site);
    else
        check_host_signal(address, is_write);
    if (may_be_downloaded(address))
        check_downloaded(address, bytes, is_write ? WRITES : READS, host_function, site);
}

static void check_as_guest(const void *address, size_t bytes, bool is_write, CusimSite site) {
    AFTER_A_FINDING(return );
    check_access(address, bytes, is_write, site);
}

void check_host_access(const void *address, size_t bytes, bool is_write, CusimSite site) {
    if (checks_suspended || bytes == 0) return;
    if (is_guest)
        check_as_guest(address, bytes, is_write, site);
    else
        check_access(address, bytes, is_write, site);
}
