/**
 * @file
 * What an answer copied and launched since harness_case(). On a real GPU nothing is recorded, so
 * the counts are 0 and the expectations always pass.
 */
#ifndef HARNESS_TRAFFIC_H
#define HARNESS_TRAFFIC_H

#include "harness.h"

#ifdef __CUSIM__
#include <cusim.h>

/** How many operations of that kind were queued. */
size_t harness_traced_count(CusimOperationKind kind);

/** The bytes that they copied. */
size_t harness_traced_bytes(CusimOperationKind kind);

/** The first of them, or all zero. */
CusimOperation harness_first_traced(CusimOperationKind kind);
#endif

/** The device allocations that have not been freed. */
size_t harness_live_allocations(void);

/** At most `bytes` were copied between host and device. If more were, `advice` is shown. */
void expect_link_bytes(size_t bytes, const char *advice);

/**
 * Call just before the student's function, and harness_stop_watching() just after it. In between,
 * a forked process runs the function too, with kernels that do nothing.
 */
void harness_watch_arrays(const void *input, size_t input_bytes, const void *output,
                          size_t output_bytes);

/** Ends what harness_watch_arrays() began. */
void harness_stop_watching(void);

/** Rejects an answer whose output is the same without kernels, or was uploaded ready-made. */
void expect_kernels_did_the_work(void);

#endif
