/**
 * @file
 * Tests of a `vec_add` on host arrays, which several exercises share.
 */
#ifndef HARNESS_VEC_ADD_H
#define HARNESS_VEC_ADD_H

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The student's function. */
typedef void VecAdd(const float *a, const float *b, float *c, size_t n);

/**
 * Fails unless `vec_add` gives the right `n` sums and leaves its inputs unchanged. The
 * distribution of the work is left to a check that calls expect_threads().
 */
void expect_sums(VecAdd *vec_add, size_t n, HarnessMemory memory);

/** Fails unless each of the `n` sums is computed by a kernel. */
void expect_sums_from_device(VecAdd *vec_add, size_t n, HarnessMemory memory);

/** Fails unless the grids of `vec_add` would cover tens of millions of elements. */
void expect_sums_of_millions(VecAdd *vec_add);

#ifdef __cplusplus
}
#endif

#endif
