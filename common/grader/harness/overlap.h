/**
 * @file
 * Tests whether copies and kernels are queued so that they can overlap.
 */
#ifndef HARNESS_OVERLAP_H
#define HARNESS_OVERLAP_H

#include "harness.h"

/**
 * The case wrote its `n` floats in four or more chunks. Most of the kernels, most of the uploads
 * and most of the downloads were free to overlap with other work.
 */
void expect_pipeline(size_t n);

#endif
