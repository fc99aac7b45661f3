/* Under gdb, a finding stops the program at its line. Without gdb these do nothing. */
#ifndef CUSIM_DEBUGGER_H
#define CUSIM_DEBUGGER_H

#include "report.h"

/** Hands over to gdb, in the frame that `site` is in. If gdb goes on, the program ends. */
void stop_in_debugger(CusimSite site, int status);

/**
 * Returns an ID for a possible finding that only later events can confirm. By then its thread has
 * moved on. So under gdb a forked child first runs to the end of the launch. If the child reports
 * the finding with this ID, the program stops here, where gdb can show the thread.
 */
unsigned mark_deferred_finding(void);

/** Call in a child that was forked for another purpose, since its parent may be looking ahead. */
void stop_looking_ahead(void);

/** Call with the finding that ends the program, or with NULL at the end of a launch. */
void end_look_ahead(const Report *report, const char *advice);

#endif
