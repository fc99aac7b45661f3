/**
 * @file
 * Tests with inputs that are too large to run with the checker on. Each runs in a forked process,
 * and passes if that process needs more than a few seconds or a few hundred MB.
 */
#ifndef HARNESS_COVERAGE_H
#define HARNESS_COVERAGE_H

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Makes arrays for `n` elements, and calls the student's function. */
typedef void HarnessRun(size_t n);

/** Host memory that reads as zero, and costs nothing until it is written. */
void *harness_zeros(size_t bytes);

/**
 * Calls `run(n)` with only a few blocks of each launch running, and estimates from them what the
 * whole grids would read and write. Fails if that is less than `bytes`. A real GPU skips this.
 * Call harness_case() first.
 */
void expect_grid_covers(HarnessRun *run, size_t n, size_t bytes);

/**
 * Calls `run` with more than 2^32 elements, without running any kernel or copy. Fails unless the
 * chunk loop would upload all the input. A real GPU skips this.
 * @param run    passes `zeros`, an array of `n` four-byte elements, as every input and output
 * @param inputs how many input arrays the student's function has
 */
void expect_chunks_cover(void (*run)(void *zeros, size_t n), int inputs);

/** Calls `run(n)` with the checker off. `run` starts a case and checks the values itself. */
void harness_run_unchecked(HarnessRun *run, size_t n);

/**
 * A size, up to `largest`, at which the answer launches more than 2048 blocks. A second pass with
 * one thread for every block or two then no longer fits in one block.
 */
size_t harness_size_for_many_blocks(HarnessRun *run, size_t largest);

/**
 * A size, up to `largest`, at which each thread of the answer handles more than 2^8 elements and
 * each block more than 2^16. Narrow counters overflow there if all elements are equal.
 */
size_t harness_size_for_long_loops(HarnessRun *run, size_t largest);

#ifdef __cplusplus
}
#endif

#endif
