/**
 * @file
 * Test data and comparisons for ints, and for grey images with one byte per pixel.
 */
#ifndef HARNESS_INTEGERS_H
#define HARNESS_INTEGERS_H

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Ints from `low` to `high`, both included. */
int *harness_ints(size_t count, int low, int high);

/** Ints from the whole range. One in 16 is INT_MIN, INT_MAX, 0 or a neighbour of one of these. */
int *harness_extreme_ints(size_t count);

/** An output array, filled with a value that expect_ints() reports as "never written". */
int *harness_int_output(size_t count);

/** Fails unless the arrays are equal. */
void expect_ints(const char *name, const int *got, const int *want, size_t count);

/** Random pixels. */
unsigned char *harness_pixels(size_t count);

/** An output image. */
unsigned char *harness_pixel_output(size_t count);

/** Fails unless the images are equal, and names the column and row of the first difference. */
void expect_pixels(const char *name, const unsigned char *got, const unsigned char *want,
                   size_t width, size_t height);

#ifdef __cplusplus
}
#endif

#endif
