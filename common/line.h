/**
 * @file
 * Cost as a straight line: time = fixed cost + slope * elements.
 */
#pragma once

#include <math.h>
#include <stddef.h>

/** The time of one way of adding, as a function of the size. */
typedef struct {
    double fixed_usec; /**< Paid once, whatever the size. */
    double usec_each;  /**< The slope: paid for every element. */
} CostLine;

/** Returns the line through a small and a large measurement. Neither cost comes out below zero. */
static inline CostLine line_through(size_t small_n, double small_usec, size_t large_n,
                                    double large_usec) {
    CostLine line;
    line.usec_each = fmax(0, (large_usec - small_usec) / (double)(large_n - small_n));
    line.fixed_usec = fmax(0, small_usec - line.usec_each * (double)small_n);
    return line;
}

/** Returns the size from which `gpu` stays ahead of `cpu`, or `INFINITY` for never. */
static inline double break_even(CostLine gpu, CostLine cpu) {
    double saved_each = cpu.usec_each - gpu.usec_each;
    if (saved_each <= 0) return INFINITY; // more elements only widen the gap
    return fmax(1, (gpu.fixed_usec - cpu.fixed_usec) / saved_each);
}
