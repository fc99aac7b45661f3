/**
 * @file
 * Timing with the host's clock.
 */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "fail.h"

/** How many timers there are. They are numbered from 0. */
#define ELAPSED_TIMERS 32

/** Starts timer number `slot`. */
#define ELAPSED_TIME_BEGIN(slot) ((void)(*timer_start_usec(slot) = now_usec()))

/**
 * Prints `elapsed wall-clock time[slot] = 2480 usec`, and yields the microseconds as a double.
 *
 * Write `ELAPSED_TIME_END(0)`, or `ELAPSED_TIME_END(0, "upload")` to label the line. It does not
 * wait for the GPU: call `cudaDeviceSynchronize` first when you time a kernel.
 */
#define ELAPSED_TIME_END(...) print_elapsed_time(__VA_ARGS__, (const char *)NULL)

/** Reads a clock that never jumps, in microseconds. Only differences mean anything. */
static inline double now_usec(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/** Returns the place where timer number `slot` keeps its start. */
static inline double *timer_start_usec(int slot) {
    static double starts[ELAPSED_TIMERS];
    if (slot < 0 || slot >= ELAPSED_TIMERS)
        exit_with_error(EXIT_FAILURE, "timer %d: timers go from 0 to %d", slot, ELAPSED_TIMERS - 1);
    return &starts[slot];
}

/** Does the work of ELAPSED_TIME_END(). The `...` ignores the NULL that follows a label. */
static inline double print_elapsed_time(int slot, const char *label, ...) {
    double end = now_usec(), start = *timer_start_usec(slot);
    if (start == 0)
        exit_with_error(EXIT_FAILURE, "timer %d was ended before ELAPSED_TIME_BEGIN(%d)", slot,
                        slot);
    printf("elapsed wall-clock time[%d] = %.0f usec", slot, end - start);
    if (label) printf("   %s", label);
    putchar('\n');
    return end - start;
}

/** Orders two doubles for `qsort`. */
static inline int compare_doubles(const void *left, const void *right) {
    double x = *(const double *)left, y = *(const double *)right;
    return (x > y) - (x < y);
}

/** Sorts `values` and returns the middle one, which one slow run cannot move far. */
static inline double median_of(double *values, size_t count) {
    qsort(values, count, sizeof(double), compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
