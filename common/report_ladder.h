/**
 * @file
 * Step 04's table: the ways to add, from one CPU thread to the tuned kernel.
 */
#pragma once

#include "report_speed.h"

/** What step 04 measures, in microseconds for the whole vector. */
typedef struct {
    double one_core;       /**< One CPU thread. */
    double all_cores;      /**< All CPU cores. */
    double upload;         /**< Both inputs. */
    double one_gpu_thread; /**< Extrapolated from a slice. */
    double one_each;       /**< The kernel with one thread per element. */
    double four_each;      /**< The tuned kernel. */
    double download;       /**< The output. */
} LadderTimes;

/** Prints one row of the table. `peak` is in GB/s, or 0 where it does not apply. */
static inline void print_ladder_row(const char *name, size_t n, double usec, double peak,
                                    const char *remark) {
    printf("%-26s %12.0f %9.1f", name, usec, gb_per_s(n, usec));
    if (peak > 0) printf(" %7.1f%%", 100 * gb_per_s(n, usec) / peak);
    printf("%s\n", remark);
}

/** Prints step 04's table and its two verdicts. */
static inline void print_ladder(size_t n, LadderTimes usec) {
    printf("\n%-26s %12s %9s%s\n", "", "usec", "GB/s", on_simulator() ? "" : "  of peak");
    print_ladder_row("one CPU thread", n, usec.one_core, 0, cpu_handicap());
    print_ladder_row("all CPU cores", n, usec.all_cores, 0, cpu_handicap());
    if (on_simulator()) {
        printf("\nCPU threads = %d\n", cpu_thread_count());
        point_to_recording("verdict", "step04-giga-scale");
        return;
    }
    double peak = peak_gb_per_s(), with_copies = usec.upload + usec.four_each + usec.download;
    print_ladder_row("one GPU thread", n, usec.one_gpu_thread, 0, "  (extrapolated)");
    print_ladder_row("one thread per element", n, usec.one_each, peak, "");
    print_ladder_row("tuned kernel", n, usec.four_each, peak, "");
    print_ladder_row("tuned kernel with copies", n, with_copies, 0, "");

    printf("\nCPU threads = %d\n", cpu_thread_count());
    printf("peak bandwidth = %.0f GB/s\n", peak);
    if (n * BYTES_PER_ADDITION < 4 * (size_t)device_attribute(cudaDevAttrL2CacheSize))
        puts("note = at this size, caches and the cost of a launch decide the times");
    print_verdict("verdict without copies", usec.four_each, usec.all_cores);
    print_verdict("verdict with copies", with_copies, usec.all_cores);
}
