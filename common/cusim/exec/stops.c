#include "stops.h"

#include <stdarg.h>
#include <stdio.h>

Report thread_error(uint3 thread, CusimSite site, const char *kind, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return error_at(site, kind, "thread (%u,%u,%u) of block (%u,%u,%u) %s", thread.x, thread.y,
                    thread.z, blockIdx.x, blockIdx.y, blockIdx.z, text);
}

void stop_kernel(Report *report, const char *advice) {
    add_note(report, own_block->launch->site, "launched here");
    stop_with(report, advice, CUSIM_EXIT_FINDING);
}

static const Thread *first_thread_that(const Block *block, bool is_suspended) {
    for (unsigned warp = 0; warp < block->warp_count; warp++) {
        uint32_t lanes = is_suspended ? block->warps[warp].suspended : block->warps[warp].waiting;
        if (lanes) return &block->threads[warp * WARP_SIZE + __builtin_ctz(lanes)];
    }
    return NULL;
}

void report_deadlock(const Block *block) {
    const Thread *suspended = first_thread_that(block, true),
                 *stuck = first_thread_that(block, false);
    Report report =
        suspended ? thread_error(suspended->index, suspended->waits_at, "barrier-divergence",
                                 "waits here for %s, which have ended or wait elsewhere",
                                 suspended->suspension->awaited)
                  : thread_error(stuck->index, stuck->waits_at, "barrier-divergence",
                                 "waits here for lanes of its mask, 0x%08x, that wait elsewhere",
                                 stuck->mask);
    if (block->at_barrier)
        add_note(&report, block->threads[block->first_at_barrier].waits_at, "others wait here");
    stop_kernel(&report, suspended ? suspended->suspension->advice
                                   : "Usual cause: a shuffle or a vote with a full mask inside an "
                                     "`if` that only some lanes enter.");
}
