/**
 * @file
 * Limits on the profiler's counts for an answer's kernels. On a real GPU nothing is counted, and
 * these expectations always pass.
 */
#ifndef HARNESS_COUNTS_H
#define HARNESS_COUNTS_H

#include "../../project/counts.h"
#include "harness.h"

/** Counts the kernels from here on. Call it just before the student's function. */
void harness_begin_counting(void);

/**
 * The kernels made at most `limit` of the #Count `which` per 32 units of work. If they made more,
 * the check fails at the costliest line, with the profiler's report.
 *
 * Check the values first, because an answer that does nothing meets every limit.
 * @param units how much work there was, such as the number of elements
 * @param unit  what the task calls them: "elements"
 */
void expect_count_at_most(Count which, double limit, size_t units, const char *unit);

/** The tensor cores made from `least` to `most` multiply-adds. Check the values first. */
void expect_tensor_cores(size_t least, size_t most);

/** Per 32 elements, at most 5 load and 5 store sectors, no atomics, and the given `wavefronts`. */
void expect_coalesced(size_t elements, double wavefronts);

#endif
