/**
 * @file
 * What the program runs on: a GPU, or the CPU simulator.
 *
 * The steps do the same work on both. Only the helpers that report times or budget memory differ.
 */
#pragma once

#include <stdbool.h>

#include "cuda_check.h"

/** Returns whether the program was built for cusim. */
static inline bool on_simulator(void) {
#ifdef __CUSIM__
    return true;
#else
    return false;
#endif
}

/** Returns one attribute of the device, such as `cudaDevAttrMultiProcessorCount`. */
static inline int device_attribute(cudaDeviceAttr attribute) {
    int value = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, 0));
    return value;
}

/** Returns the most that the device's memory can move, in GB/s, from its clock and bus width. */
static inline double peak_gb_per_s(void) {
    double hertz = 1e3 * device_attribute(cudaDevAttrMemoryClockRate);
    double bus_bytes = device_attribute(cudaDevAttrGlobalMemoryBusWidth) / 8.0;
    return 2 * hertz * bus_bytes / 1e9; // data moves on both edges of the clock
}

/** Returns the most float arithmetic that the device can do, in GFLOP/s. An FMA counts as two. */
static inline double device_peak_gflop_per_s(void) {
    // No attribute gives the FMA units per SM, so these numbers come from the programming guide.
    int major = device_attribute(cudaDevAttrComputeCapabilityMajor);
    int minor = device_attribute(cudaDevAttrComputeCapabilityMinor);
    double units = major == 7 || (major == 8 && minor == 0) ? 64 : 128;
    return 2 * units * device_attribute(cudaDevAttrMultiProcessorCount) *
           device_attribute(cudaDevAttrClockRate) / 1e6;
}

/** Prints the `backend = ` line. */
static inline void print_backend(void) {
    if (on_simulator()) {
        puts("backend = sim (CPU simulator; times are not GPU times)");
        return;
    }
    cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
    printf("backend = gpu (%s)\n", device.name);
}

/** For a figure that only a GPU can measure, prints which chapter has a recorded one. */
static inline void point_to_recording(const char *what, const char *step_folder) {
    printf("%s = not measured on the simulator; a GPU's output is in %s/README.md\n", what,
           step_folder);
}

/** Returns how many launches to time in a row: ten on a GPU, and one on the simulator. */
static inline int runs_to_average(void) {
    return on_simulator() ? 1 : 10;
}
