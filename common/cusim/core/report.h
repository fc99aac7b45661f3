/* Messages in a compiler's form, `file:line: error: kind: text`, and ending the program. */
#ifndef CUSIM_REPORT_H
#define CUSIM_REPORT_H

#include "base/text.h"
#include "cusim.h"
#include "source_lines.h"

/** A report that is being put together. */
typedef struct {
    const char *kind;
    bool is_error;
    CusimSite site;
    SourceLine place;
    unsigned deferred_id; /**< From mark_deferred_finding(), if the finding was deferred. */
    char text[4096];
    size_t length;
} Report;

/** Starts a report about `site`, or about its caller where `site` is not in the user's code. */
PRINTF_LIKE(3) Report error_at(CusimSite site, const char *kind, const char *format, ...);
PRINTF_LIKE(3) Report warning_at(CusimSite site, const char *kind, const char *format, ...);

/** error_at() for a location that the thread has since left. */
PRINTF_LIKE(3) Report error_in(const CallStack *stack, const char *kind, const char *format, ...);

/** Adds a line that points to another place. */
PRINTF_LIKE(3) void add_note(Report *report, CusimSite site, const char *format, ...);

/** Ends the report with `advice`, prints it and tells the program's handler. */
void print_report(Report *report, const char *advice);

/** Prints a warning, unless its line has had one of its kind. */
void warn_once(Report *report, const char *advice);

/** Prints the report, and ends the program with `status`. */
_Noreturn void stop_with(Report *report, const char *advice, int status);

PRINTF_LIKE(2) _Noreturn void stop_unsupported(CusimSite site, const char *format, ...);
_Noreturn void stop_too_large(void);

#endif
