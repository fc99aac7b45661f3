#include "findings.h"

#include <stdio.h>
#include <string.h>

#include "core/debugger.h"
#include "unchecked_calls.h"

__thread const CusimLaunch *checked_launch;

static struct {
    const Allocation *allocation;
    CallStack stack;
    Phrase what;
    const char *advice;
    unsigned deferred_id;
} deferred_read;

static struct {
    Report report;
    const char *advice;
} deferred_race;

static struct {
    CusimSite site;
    char what[1024]; /**< Empty if there is none. A template's name can be long. */
} refused;

static void (*refusal_handler)(const char *text);

void cusim_on_refusal(void (*handler)(const char *text)) {
    refusal_handler = handler;
}

void check_refused_launch(const CusimLaunch *launch, const char *reason) {
    if (*refused.what) return;
    dim3 grid = launch->grid, block = launch->block;
    refused.site = launch->site;
    snprintf(refused.what, sizeof refused.what,
             "%s never ran, with grid (%u,%u,%u) and block (%u,%u,%u): %s", launch->name, grid.x,
             grid.y, grid.z, block.x, block.y, block.z, reason);
    if (refusal_handler) refusal_handler(refused.what);
}

void check_error_query(void) {
    forget_dropped_results();
    *refused.what = '\0';
}

void report_unchecked_launch(void) {
    if (!*refused.what) return;
    Report report = error_at(refused.site, "unchecked-launch", "%s", refused.what);
    stop_with(&report,
              "Usual cause: no cudaGetLastError() after the launch. No other call reports a "
              "refusal, not even cudaDeviceSynchronize().",
              CUSIM_EXIT_FINDING);
}

void add_launch(Report *report) {
    // A stream race already has a note that says where its work was queued.
    if (checked_launch && strcmp(report->kind, "stream-race") != 0)
        add_note(report, checked_launch->site, "launched here");
}

static _Noreturn void stop(Report *report, const char *advice) {
    check_unchecked_calls();
    report_unchecked_launch();
    add_launch(report);
    stop_with(report, advice, CUSIM_EXIT_FINDING);
}

void stop_at_finding(Report *report, const char *advice) {
    report_deferred_race();
    // Prefer a race or a bad barrier to the deferred read: they are the usual cause of that read.
    if (strcmp(report->kind, "data-race") != 0 && strcmp(report->kind, "barrier-divergence") != 0)
        report_deferred_read(false);
    stop(report, advice);
}

void defer_race(const Report *report, const char *advice) {
    deferred_race.report = *report;
    deferred_race.advice = advice;
}

void change_advice_on_race(const char *advice) {
    deferred_race.advice = advice;
}

void report_deferred_race(void) {
    if (deferred_race.advice) stop(&deferred_race.report, deferred_race.advice);
}

static const char *advice_on_unset(const Allocation *allocation, const char *address) {
    if (allocation->kind == CUSIM_SHARED)
        return "Usual cause: shared memory taken to start as zero, or to be seen by other blocks. "
               "Each block must fill its own, with its halo and the places past the data's end.";
    if (allocation->pitch &&
        (size_t)(address - allocation->start) % allocation->pitch >= allocation->width)
        return "Usual cause: this is the padding after a row. Rows lie a pitch apart, not a width: "
               "a row starts at (char *)image + y * pitch.";
    if (allocation->pitch)
        return "Usual cause: a missing upload, or one that ignores the pitch. Use cudaMemcpy2D or "
               "cudaMemset2D, with the width in bytes.";
    return "Usual cause: a missing upload or cudaMemset, or a size given in elements where bytes "
           "are wanted.";
}

void defer_uninitialized_read(const Access *access) {
    if (deferred_read.allocation) return;
    deferred_read.allocation = access->allocation;
    deferred_read.advice = advice_on_unset(access->allocation, access->address);
    deferred_read.stack = stack_from(access->site);
    deferred_read.what = phrase(
        "%s %s %s", thread_phrase(threadIdx, blockIdx).text, verb_for(mode_of(access->action)),
        element_phrase(access->allocation, access->address, access->bytes).text);
    deferred_read.deferred_id = mark_deferred_finding();
}

void report_deferred_read(bool only_if_shared) {
    if (!deferred_read.allocation ||
        (only_if_shared && deferred_read.allocation->kind != CUSIM_SHARED))
        return;
    Report report = error_in(&deferred_read.stack, "uninitialized-read",
                             "%s, which nothing has written", deferred_read.what.text);
    add_origin(&report, deferred_read.allocation);
    report.deferred_id = deferred_read.deferred_id;
    stop(&report, deferred_read.advice);
}
