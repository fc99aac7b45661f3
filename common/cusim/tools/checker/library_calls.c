/* Checks the matrices that a call of cuBLAS reads and writes, like a kernel's accesses. */
#include "kernel_accesses.h"
#include "shadow.h"

static const char WRONG_SHAPE[] =
    "Usual cause: a wrong leading dimension, or m, n and k in the wrong order. cuBLAS stores "
    "matrices by columns, and a leading dimension is the number of elements from one to the next.";

static _Noreturn void report(const LibraryAccess *access, const Allocation *allocation,
                             const char *kind, const char *problem, const char *advice) {
    Report finding = error_at(checked_work->site, kind, "%s %s `%s`, %s", checked_work->name,
                              verb_for(access->is_write), access->name, problem);
    if (allocation) add_origin(&finding, allocation);
    checked_launch = NULL; // it would be named on the same line again
    stop_at_finding(&finding, advice);
}

void check_library_access(const LibraryAccess *access) {
    if (!kernel_is_running) return;
    Allocation *allocation = allocation_of(access->start);
    size_t span = (access->count - 1) * access->pitch + access->bytes;
    if (!allocation)
        report(access, NULL, "host-pointer-on-device", "which is not in the device's memory",
               "Usual cause: the host's pointer passed in place of the one from cudaMalloc.");
    if (!is_live(allocation))
        report(access, allocation, "use-after-free", "which has been freed",
               "Usual cause: a free that comes too early.");
    if (!holds(allocation, access->start, span))
        report(access, allocation, "out-of-bounds",
               phrase("which takes %zu bytes from byte %td of %zu", span,
                      access->start - allocation->start, allocation->bytes)
                   .text,
               WRONG_SHAPE);
    for (size_t i = 0; i < access->count; i++) {
        const char *start = access->start + i * access->pitch;
        record_range(allocation, start, access->bytes,
                     (NewUse){checked_work, access->is_write, checked_work->site, false});
        bool is_unset = false;
        if (initialized_run_at(allocation, start, access->bytes, &is_unset) < access->bytes ||
            is_unset)
            report(access, allocation, "uninitialized-read", "part of which nothing has written",
                   "Usual cause: a missing upload, a wrong leading dimension, or a beta that is "
                   "not 0 for a result that has no values yet.");
    }
}
