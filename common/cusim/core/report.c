#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "context.h"
#include "cusim.h"
#include "debugger.h"
#include "forked_run.h"
#include "kernel_output.h"
#include "progress.h"
#include "recovery.h"
#include "support.h"
#include "tool_events.h"

typedef struct {
    const char *kind;
    SourceLine place;
} Warning;

static void (*finding_handler)(const CusimFinding *finding);

void cusim_on_finding(void (*handler)(const CusimFinding *finding)) {
    finding_handler = handler;
}

static void add_list(Report *report, const char *format, va_list arguments) {
    size_t room = sizeof report->text - report->length;
    int length = vsnprintf(report->text + report->length, room, format, arguments);
    if (length > 0) report->length += smaller((size_t)length, room - 1);
}

PRINTF_LIKE(2) static void add(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(report, format, arguments);
    va_end(arguments);
}

static Report start(const CallStack *stack, bool is_error, const char *kind) {
    Report report = {.kind = kind, .is_error = is_error, .place = {"cusim", 0, false}};
    if (stack->sites[0]) report.place = line_of(report.site = user_site(stack));
    add(&report, "%s:%d: %s: %s: ", report.place.file, report.place.line,
        is_error ? "error" : "warning", kind);
    return report;
}

#define ADD_FORMATTED(report, format)                                                              \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        add_list(report, format, arguments);                                                       \
        va_end(arguments);                                                                         \
        add(report, "\n");                                                                         \
    } while (0)

Report error_at(CusimSite site, const char *kind, const char *format, ...) {
    CallStack stack = stack_from(site);
    Report report = start(&stack, true, kind);
    ADD_FORMATTED(&report, format);
    return report;
}

Report error_in(const CallStack *stack, const char *kind, const char *format, ...) {
    Report report = start(stack, true, kind);
    ADD_FORMATTED(&report, format);
    return report;
}

Report warning_at(CusimSite site, const char *kind, const char *format, ...) {
    CallStack stack = stack_from(site);
    Report report = start(&stack, false, kind);
    ADD_FORMATTED(&report, format);
    return report;
}

void add_note(Report *report, CusimSite site, const char *format, ...) {
    SourceLine place = line_of(site);
    add(report, "%s:%d: note: ", place.file, place.line);
    ADD_FORMATTED(report, format);
}

void print_report(Report *report, const char *advice) {
    if (is_forked_run && !report->is_error) return;
    add(report, "  %s\n", advice);
    erase_progress();
    if (report->is_error) flush_kernel_output();
    fflush(NULL);
    fputs(report->text, stderr);
    CusimFinding finding = {report->kind, report->is_error, report->place.file, report->place.line,
                            report->text};
    if (!finding_handler || is_forked_run) return;
    bool was_checked = check_kernel_accesses(false); // the handler is host code
    finding_handler(&finding);
    check_kernel_accesses(was_checked);
}

void warn_once(Report *report, const char *advice) {
    static Warning *said;
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (said[i].place.line == report->place.line && strcmp(said[i].kind, report->kind) == 0 &&
            strcmp(said[i].place.file, report->place.file) == 0)
            return;
    APPEND(said, count, (Warning){report->kind, report->place});
    print_report(report, advice);
}

void stop_with(Report *report, const char *advice, int status) {
    // Of several threads that get here, the first reports and the others wait for the end.
    static bool stopping;
    static __thread bool is_reporter;
    bool can_continue = is_guest && abort_target && !is_forked_run;
    bool is_later = __atomic_exchange_n(&stopping, true, __ATOMIC_SEQ_CST);
    if (is_later && can_continue) abort_with(cudaErrorLaunchFailure);
    if (is_later && is_guest) _exit(status);
    if (is_later && !is_reporter)
        for (;;)
            pause();
    is_reporter = true;
    suspend_checks();
    end_look_ahead(report, advice);
    print_report(report, advice);
    fflush(NULL);
    if (can_continue) abort_with(cudaErrorLaunchFailure);
    stop_in_debugger(report->site, status);
    _exit(status);
}

void stop_unsupported(CusimSite site, const char *format, ...) {
    CallStack stack = stack_from(site);
    Report report = start(&stack, true, "unsupported");
    ADD_FORMATTED(&report, format);
    if (cusim_in_kernel()) add_note(&report, current_call.site, "launched here");
    stop_with(&report, "This needs a real GPU. docs/simulator.md lists what is simulated.",
              CUSIM_EXIT_UNSUPPORTED);
}

void stop_too_large(void) {
    static __thread bool again; // looking up the line takes memory too
    CusimSite site = again ? NULL : current_call.site;
    again = true;
    Report report = error_at(site, "too-large", "the simulator would run out of memory here");
    stop_with(&report,
              checks_are_on ? "Check the program at a smaller size (1M elements is plenty), or "
                              "build it with --fast."
                            : "Try a smaller size.",
              CUSIM_EXIT_UNSUPPORTED);
}

void out_of_memory(void) {
    stop_too_large();
}
