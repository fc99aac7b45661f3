/* Ending a kernel early, with a finding. */
#ifndef CUSIM_STOPS_H
#define CUSIM_STOPS_H

#include "block.h"
#include "core/recovery.h"
#include "core/report.h"

/** Starts an error whose text follows "thread (1,0,0) of block (2,0,0) ". */
PRINTF_LIKE(4)
Report thread_error(uint3 thread, CusimSite site, const char *kind, const char *format, ...);

/** Adds where the running kernel was launched, and ends the program. */
_Noreturn void stop_kernel(Report *report, const char *advice);

/** Call when no thread of the block can run. */
_Noreturn void report_deadlock(const Block *block);

#endif
