/* The checks that run at exit: leaks, and errors that the program never checked. */
#include <stdlib.h>

#include "api/calls.h"
#include "core/support.h"
#include "findings.h"

typedef struct {
    const Allocation *first;
    size_t count, bytes;
} Leak;

static Leak *leaks;
static size_t leak_count;

static void count_leak(Allocation *allocation) {
    if (allocation->name || allocation->is_sparse) return;
    size_t at = 0;
    while (at < leak_count && leaks[at].first->made_at != allocation->made_at)
        at++;
    if (at == leak_count) APPEND(leaks, leak_count, (Leak){allocation, 0, 0});
    leaks[at].count++;
    leaks[at].bytes += allocation->bytes;
}

static void report_leak(const Leak *leak) {
    CusimMemoryKind kind = leak->first->kind;
    Report report =
        warning_at(leak->first->made_at, "leak", "%zu bytes in %zu allocation%s %s", leak->bytes,
                   leak->count, leak->count == 1 ? "" : "s",
                   kind == CUSIM_REGISTERED ? "are never unregistered" : "are never freed");
    const char *release = kind == CUSIM_REGISTERED ? "cudaHostUnregister"
                          : kind == CUSIM_PINNED   ? "cudaFreeHost"
                                                   : "cudaFree";
    print_report(&report,
                 phrase("Usual cause: a missing %s, or a return before it.", release).text);
}

void cusim_check_now(void) {
    lock_runtime();
    check_unchecked_calls();
    report_unchecked_launch();
    leak_count = 0;
    if (!device_error) for_each_allocation(count_leak); // cudaFree fails after a fault
    for (size_t i = 0; i < leak_count; i++)
        report_leak(&leaks[i]);
    unlock_runtime();
}

static void report_undestroyed(const Handles *handles, const char *noun, const char *release) {
    for (size_t i = 0; i < handles->count; i++) {
        if (!handles->objects[i].object) continue;
        Report report = warning_at(handles->objects[i].made_at, "leak",
                                   "the %s that is created here is never destroyed", noun);
        warn_once(&report,
                  phrase("Usual cause: a missing %s, or a return before it.", release).text);
    }
}

void cusim_check_handles(void) {
    ENTER();
    if (device_error) return;
    report_undestroyed(&stream_handles, "stream", "cudaStreamDestroy");
    report_undestroyed(event_handles(), "event", "cudaEventDestroy");
}

// Leaks are not reported if the program exits with an error.
static void check_at_exit(int status, void *unused) {
    (void)unused;
    if (checks_suspended) return;
    AFTER_A_FINDING(return );
    check_runtime_call();
    check_unchecked_calls();
    if (status == 0)
        cusim_check_now();
    else
        report_unchecked_launch();
}

// Registered first, so it runs last: after the destructors and atexit functions that free memory.
__attribute__((constructor(101))) static void arrange_last_checks(void) {
    on_exit(check_at_exit, NULL);
}
