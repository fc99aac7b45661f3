/*
 * Warns when two timing events miss work that was queued between them.
 *
 * A program may correctly time one stream while another one works. So missed work is reported only
 * if no timing event follows it, and the pair either measures nothing else or is in the default
 * stream, where users expect it to wait for everything.
 */
#include "api/calls.h"
#include "base/hash_table.h"
#include "core/support.h"
#include "memory_limit.h"
#include "phrases.h"

enum { LOOK_BACK = 256 }; // keeps timing many events from one start event cheap

typedef struct {
    Work work;
    pthread_t thread;
} Queued;

static Queued *queued;
static size_t queued_count;
static Clock timed; // all the work that any timing event waits for

void check_queued(const Work *work) {
    if (!timed.root) return;
    track_checker_memory(sizeof *queued);
    APPEND(queued, queued_count, (Queued){*work, pthread_self()});
}

void check_timed_record(Event *event) {
    event->timing.site = current_call.site;
    event->timing.thread = pthread_self();
    event->timing.work_before = queued_count;
    set_clock(&event->timing.awaited, &host_clock);
    join_clock(&timed, &event->clock);
}

static const Work *missed_work(const Event *start, const Event *end) {
    const Work *missed = NULL;
    size_t last = end->timing.work_before;
    for (size_t i = last; i > start->timing.work_before && i + LOOK_BACK > last; i--) {
        const Work *work = &queued[i - 1].work;
        if (!pthread_equal(queued[i - 1].thread, end->timing.thread)) continue;
        if (clock_covers(&end->clock, work->ticket) ||
            clock_covers(&end->timing.awaited, work->ticket)) {
            if (end->record.stream != 0) return NULL;
        } else if (!clock_covers(&timed, work->ticket)) {
            missed = work;
        }
    }
    return missed;
}

void check_elapsed_time(const Event *start, const Event *end) {
    static HashTable warned;
    const Work *missed = missed_work(start, end);
    if (!missed || !hash_table_add(&warned, (uintptr_t)current_call.site)) return;
    Report report = warning_at(current_call.site, "untimed-work",
                               "this time leaves out work that was queued between the two events");
    add_note(&report, missed->site, "%s was queued here",
             work_phrase(missed->kind, missed->name, missed->ticket).text);
    add_note(&report, end->timing.site, "%s does not wait for that",
             work_phrase(CUSIM_HOST_FUNCTION, "the second event", end->record).text);
    warn_once(&report, "Usual cause: the events are recorded in another stream than the work. "
                       "Give cudaEventRecord the work's stream.");
}
