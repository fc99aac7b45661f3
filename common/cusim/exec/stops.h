/* Ending a kernel early: with a GPU's error, or with a finding that ends the program. */
#ifndef CUSIM_STOPS_H
#define CUSIM_STOPS_H

#include <setjmp.h>

#include "block.h"
#include "core/report.h"

/** Ends the running kernel, by a jump to `abort_target`. `error` becomes the sticky error. */
_Noreturn void abort_kernel(cudaError_t error);
extern __thread sigjmp_buf *abort_target;
extern cudaError_t kernel_fault;

/** Starts an error whose text follows "thread (1,0,0) of block (2,0,0) ". */
PRINTF_LIKE(4)
Report thread_error(uint3 thread, CusimSite site, const char *kind, const char *format, ...);

/** Adds where the running kernel was launched, and ends the program. */
_Noreturn void stop_kernel(Report *report, const char *advice);

/** Call when no thread of the block can run. */
_Noreturn void report_deadlock(const Block *block);

#endif
