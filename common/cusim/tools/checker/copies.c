/* Checks copies and memsets for bad bounds and stream races, and tracks uninitialized bytes. */
#include "api/calls.h"
#include "core/support.h"
#include "downloads.h"
#include "host_heap.h"
#include "poison.h"
#include "shadow.h"

// The arrays that the next copy's two pointers point into, if the compiler knew their sizes.
static __thread Range extents[2];

// The ranges of host-readable memory where the current copy puts uninitialized bytes.
static Range *unset_runs;
static size_t unset_run_count;

static const char *const USUAL_OVERRUN = "Usual cause: a wrong size, such as a whole chunk for the "
                                         "short last one, or an offset in bytes "
                                         "added to a typed pointer.";

void cusim_note_extent(const void *start, size_t bytes) {
    extents[1] = extents[0];
    extents[0] = range_of(start, bytes);
}

static void check_refused_end(const Copy *copy, const CopyEnd *end, Mode mode) {
    const Allocation *allocation = end->allocation;
    size_t span = span_of(copy, end);
    if (!allocation && is_declared_device(copy, end)) {
        Report report = error_at(current_call.site, "host-pointer-on-device",
                                 "%s takes its %s for device memory, but it is %s",
                                 current_call.name, mode == READS ? "source" : "destination",
                                 end->start ? "the host's" : "a null pointer");
        stop_at_finding(&report, "Usual cause: the pointers or the direction swapped (the "
                                 "destination comes first), an extra &, or a missing cudaMalloc.");
    }
    if (!allocation || (is_live(allocation) && holds(allocation, end->start, span))) return;
    Report report =
        error_at(current_call.site, is_live(allocation) ? "out-of-bounds" : "use-after-free",
                 "%s %s %zu bytes from byte %td of %zu%s", current_call.name, verb_for(mode), span,
                 end->start - allocation->start, allocation->bytes,
                 is_live(allocation) ? "" : ", which have been freed");
    add_origin(&report, allocation);
    stop_at_finding(&report, is_live(allocation)
                                 ? USUAL_OVERRUN
                                 : "Usual cause: a free that comes before the copy.");
}

void check_refused_copy(const Copy *copy) {
    check_refused_end(copy, &copy->to, WRITES);
    if (!copy->is_memset) check_refused_end(copy, &copy->from, READS);
    extents[0] = extents[1] = (Range){0};
}

static void check_pageable_end(const Copy *copy, const CopyEnd *end, Mode mode) {
    if (end->allocation || !end->start) return;
    HeapBlock block = heap_block_at(end->start);
    size_t room = block.start ? (size_t)(block.start + block.bytes - end->start) : SIZE_MAX;
    for (int i = 0; i < 2; i++)
        if (extents[i].start == (uintptr_t)end->start)
            room = smaller(room, extents[i].end - extents[i].start);
    if (span_of(copy, end) <= room) return;
    Report report =
        error_at(current_call.site, "out-of-bounds",
                 "%s %s %zu bytes of a host %s that has %zu from there on", current_call.name,
                 verb_for(mode), span_of(copy, end), block.start ? "allocation" : "variable", room);
    stop_at_finding(&report, USUAL_OVERRUN);
}

static void record_row(const Work *work, const Copy *copy, size_t row) {
    const char *to = row_at(copy, &copy->to, row);
    const char *from = copy->is_memset ? to : row_at(copy, &copy->from, row);
    bool to_device = copy->to.allocation && copy->to.allocation->kind == CUSIM_DEVICE;
    record_range(copy->from.allocation, from, copy->width,
                 (NewUse){work, READS, work->site, false});
    for (size_t done = 0; done < copy->width;) {
        bool unset = false;
        size_t run =
            initialized_run_at(copy->from.allocation, from + done, copy->width - done, &unset);
        record_range(copy->to.allocation, to + done, run,
                     (NewUse){work, WRITES, work->site, unset && to_device});
        if (unset && !to_device) APPEND(unset_runs, unset_run_count, range_of(to + done, run));
        done += run;
    }
}

// Compares row by row: two 2D ranges may interleave without overlapping, like two columns.
static void check_overlap(const Copy *copy) {
    for (size_t to_row = 0, from_row = 0; to_row < row_count(copy) && from_row < row_count(copy);) {
        uintptr_t to = (uintptr_t)row_at(copy, &copy->to, to_row);
        uintptr_t from = (uintptr_t)row_at(copy, &copy->from, from_row);
        size_t apart = to < from ? from - to : to - from;
        if (apart < copy->width) {
            Report report = error_at(
                current_call.site, "overlapping-copy",
                "%s overwrites what it reads: its source and its destination share %zu bytes%s",
                current_call.name, copy->width - apart, row_count(copy) > 1 ? " of a row" : "");
            if (copy->to.allocation) add_origin(&report, copy->to.allocation);
            stop_at_finding(&report, apart == 0 && to_row == from_row
                                         ? "Usual cause: the same pointer given twice."
                                         : "Usual cause: an array shifted within itself. CUDA has "
                                           "no memmove, and leaves "
                                           "the result undefined. Copy into a second buffer.");
        }
        ++*(to < from ? &to_row : &from_row);
    }
}

void check_accepted_copy(const Copy *copy) {
    if (!copy->is_memset) check_overlap(copy);
    check_pageable_end(copy, &copy->to, WRITES);
    check_pageable_end(copy, &copy->from, READS);
    extents[0] = extents[1] = (Range){0};
}

void check_whole_use(const Work *work, Allocation *allocation) {
    record_range(allocation, allocation->start, allocation->bytes,
                 (NewUse){work, WRITES, work->site, true});
    compact_pages();
}

void check_copy(const Work *work, const Copy *copy) {
    if (checks_suspended) return; // it no longer knows what kernels have written
    require_host_memory(copy->width * row_count(copy));
    for (size_t row = 0; row < row_count(copy); row++)
        record_row(work, copy, row);
    compact_pages();
}

void check_copied(const Work *work, const Copy *copy) {
    note_download(work, copy, unset_run_count > 0);
    while (unset_run_count > 0) {
        Range run = unset_runs[--unset_run_count];
        poison((char *)run.start, run.end - run.start);
    }
}
