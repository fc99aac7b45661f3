/**
 * @file
 * Printing speeds, and which side was faster.
 *
 * The simulator's times say nothing about a GPU, so there these functions print no speed-up and no
 * share of peak. They point to the recorded GPU output in the chapter instead.
 */
#pragma once

#include "backend.h"
#include "vectors.h"

/** Returns the speed of `n` additions in GB/s, at 12 bytes each. A GB is 10^9 bytes. */
static inline double gb_per_s(size_t n, double usec) {
    return (double)(n * BYTES_PER_ADDITION) / usec / 1e3;
}

/** Prints the speed of a kernel that did `n` additions' worth of traffic, and its share of peak. */
static inline void print_bandwidth(size_t n, double usec, const char *step_folder) {
    if (on_simulator())
        point_to_recording("bandwidth", step_folder);
    else
        printf("bandwidth = %.0f GB/s, %.1f%% of peak\n", gb_per_s(n, usec),
               100 * gb_per_s(n, usec) / peak_gb_per_s());
}

/** Prints the speed of `n` additions from host memory to host memory. */
static inline void print_throughput(size_t n, double usec, const char *step_folder) {
    if (on_simulator())
        point_to_recording("throughput", step_folder);
    else
        printf("throughput = %.1f GB/s, host to host\n", gb_per_s(n, usec));
}

/** Prints whether the GPU or the CPU is faster and by how much, with the label `name`. */
static inline void print_verdict(const char *name, double gpu_usec, double cpu_usec) {
    bool gpu_wins = gpu_usec < cpu_usec;
    printf("%s = %s, %.1fx as fast%s\n", name,
           gpu_wins ? "the GPU beats all CPU cores" : "all CPU cores beat the GPU",
           gpu_wins ? cpu_usec / gpu_usec : gpu_usec / cpu_usec, cpu_handicap());
}

/** Prints how many times as fast as `slow_usec` a GPU run of `usec` was, as the line `name`. */
static inline void print_speed_up(const char *name, double slow_usec, double usec,
                                  const char *step_folder) {
    if (on_simulator())
        point_to_recording(name, step_folder);
    else
        printf("%s = %.2fx%s\n", name, slow_usec / usec, cpu_handicap());
}

/** Prints the ratio of two GPU times as the line `name`. */
static inline void print_gpu_ratio(const char *name, double ratio, const char *step_folder) {
    if (on_simulator())
        point_to_recording(name, step_folder);
    else
        printf("%s = %.2fx\n", name, ratio);
}

/** Returns "GPU" or "CPU" for a table's last column; on the simulator, where neither won, "-". */
static inline const char *winner_of(double gpu_usec, double cpu_usec) {
    if (on_simulator()) return "-";
    return gpu_usec < cpu_usec ? "GPU" : "CPU";
}

/** Prints the work per element from which the GPU won, given as 0 if it never did. */
static inline void print_winning_fmas(unsigned fmas) {
    if (on_simulator())
        point_to_recording("the GPU wins from", "step08-streams");
    else if (fmas == 0)
        puts("the GPU wins from = never, in this table; try a larger --fmas or SIZE");
    else
        printf("the GPU wins from = %u FMAs per element%s\n", fmas, cpu_handicap());
}
