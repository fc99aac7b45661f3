/**
 * @file
 * Step 05's findings: from one thread's ticks to the whole grid's time.
 */
#pragma once

#include "backend.h"
#include "size.h"

/** What step 05 learns from the device's own clock. */
typedef struct {
    double thread_ticks;   /**< How long one thread took. */
    double peak_khz;       /**< The clock that the device advertises. */
    double measured_khz;   /**< The clock that it ran at. */
    size_t blocks_at_once; /**< Blocks that the device holds at one time. */
    double grid_usec;      /**< How long the whole grid took. */
} ClockFindings;

/** Converts ticks of a clock that runs at `khz` to microseconds. */
static inline double ticks_to_usec(double ticks, double khz) {
    return ticks * 1000 / khz;
}

/** Prints one thread's time, and how waves of blocks add up to the grid's. */
static inline void print_waves(ClockFindings found, size_t blocks) {
    size_t waves = divide_rounding_up(blocks, found.blocks_at_once);
    printf("one thread = %.0f ticks%s\n", found.thread_ticks,
           on_simulator() ? " of the simulator's clock" : "");
    printf("by the peak clock = %.3f usec at %.0f MHz\n",
           ticks_to_usec(found.thread_ticks, found.peak_khz), found.peak_khz / 1000);
    printf("by the measured clock = %.3f usec at %.0f MHz\n",
           ticks_to_usec(found.thread_ticks, found.measured_khz), found.measured_khz / 1000);
    printf("waves = %zu, of up to %zu blocks at once\n", waves, found.blocks_at_once);
    if (on_simulator())
        point_to_recording("one wave", "step05-clock-timing");
    else
        printf("one wave = %.3f usec (the grid's time over the waves)\n",
               found.grid_usec / (double)waves);
}
