#include "running_functions.h"

#include "core/report.h"

enum { TIMEOUT_SECONDS = 8 };

Running *running_functions;

static const Running *first_covered(const Clock *const *clocks, int count) {
    for (const Running *each = running_functions; each; each = each->next)
        for (int i = 0; i < count; i++)
            if (clock_covers(clocks[i], each->ticket)) return each;
    return NULL;
}

bool covers_running_host_function(const Clock *clock) {
    return first_covered(&clock, 1);
}

static _Noreturn void report_timeout(const Running *function) {
    Report report =
        error_at(function->work.site, "endless-loop",
                 "this host function has not returned after %d seconds", TIMEOUT_SECONDS);
    add_note(&report, current_call.site, "this call waits for it");
    stop_with(&report,
              "Usual cause: a host function that waits for something that the host does later. The "
              "simulator runs work when it is queued, so release the function before you queue "
              "more behind it. Or let a thread of your own do the waiting.",
              CUSIM_EXIT_UNSUPPORTED);
}

void finish_host_functions_in_time(const Clock *const *clocks, int count) {
    for (int sleeps = 0; first_covered(clocks, count); sleeps += sleep_briefly())
        if (sleeps == TIMEOUT_SECONDS * SLEEPS_PER_SECOND)
            report_timeout(first_covered(clocks, count));
}

void finish_detached_host_functions(void) {
    Clock detached = {0};
    for (const Running *each = running_functions; each; each = each->next)
        if (each->is_detached) raise_clock(&detached, each->ticket);
    finish_host_functions_in_time((const Clock *[]){&detached}, 1);
    clear_clock(&detached);
}

void finish_host_functions(const Clock *const *clocks, int count) {
    while (first_covered(clocks, count))
        sleep_until_a_host_function_ends();
}

void finish_all_host_functions(void) {
    while (running_functions)
        sleep_until_a_host_function_ends();
}
