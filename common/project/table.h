/**
 * @file
 * Measuring the versions, and printing the table of results.
 *
 * A GPU's table has times. The simulator's times would rank kernels wrongly, so its table has the
 * profiler's counts instead.
 */
#pragma once

#include "../backend.h"
#include "description.h"

#define NAME_WIDTH 12  /**< The width of the table's first column. */
#define SLOW_USEC 50e3 /**< A launch that takes longer than this is timed only once. */

/** The resource that limits the speed of even the best version: memory, or arithmetic. */
typedef struct {
    const char *name; /**< `bandwidth` or `arithmetic` */
    const char *unit; /**< `GB/s` or `GFLOP/s` */
    double peak;      /**< The device's peak, in that unit. */
    double amount;    /**< The bytes to move, or the operations to do. */
} Bottleneck;

/** Returns the resource that needs more time at the project's size. */
static inline Bottleneck find_bottleneck(const Project *project) {
    size_t bytes = array_bytes(project->output); // any version must move each array at least once
    for (int k = 0; k < project->input_count; k++)
        bytes += array_bytes(project->inputs[k]);
    double flops = project->cost(project->size).flops;

    Bottleneck memory = {"bandwidth", "GB/s", peak_gb_per_s(), (double)bytes};
    Bottleneck arithmetic = {"arithmetic", "GFLOP/s", device_peak_gflop_per_s(), flops};
    return arithmetic.amount / arithmetic.peak > memory.amount / memory.peak ? arithmetic : memory;
}

/** Returns the mean time of `runs` launches in a row, measured with events. */
static inline double mean_launch_usec(Launcher *launch, const Problem *problem, int runs) {
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    CUDA_CHECK(cudaEventRecord(start, 0));
    for (int run = 0; run < runs; run++)
        launch(problem);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaEventRecord(stop, 0));
    CUDA_CHECK(cudaEventSynchronize(stop));

    float msec = 0;
    CUDA_CHECK(cudaEventElapsedTime(&msec, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return 1e3 * msec / runs;
}

/** Returns the time of one launch on a GPU: the mean of ten runs, or one run of a slow version. */
static inline double launch_usec(Launcher *launch, const Problem *problem) {
    double warm_up_usec = mean_launch_usec(launch, problem, 1); // also loads the kernel's code
    if (warm_up_usec > SLOW_USEC) return mean_launch_usec(launch, problem, 1);
    launch(problem); // keeps the device busy while the host queues the timed launches
    return mean_launch_usec(launch, problem, 10);
}

/** Returns the work of one instruction: a warp's, or that of a tensor core's 16 x 16 x 16. */
static inline int counted_work(const Project *project) {
    return project->uses_tensor_cores ? 16 * 16 * 16 : 32;
}

/** Prints the heading of the table. */
static inline void print_heading(const Project *project) {
    if (!on_simulator() && project->uses_tensor_cores) {
        printf("\n%-*s %10s %9s\n", NAME_WIDTH, "version", "usec", "TFLOP/s");
        return;
    }
    if (!on_simulator()) {
        Bottleneck limit = find_bottleneck(project);
        printf("peak %s = %.0f %s\n", limit.name, limit.peak, limit.unit);
        double least_usec = limit.amount / limit.peak / 1e3;
        if (least_usec < 50)
            puts("note = at this size, caches and the cost of a launch decide the times");
        printf("\n%-*s %10s %9s %8s\n", NAME_WIDTH, "version", "usec", limit.unit, "of peak");
        return;
    }
#ifdef __CUSIM_CHECKS__
    printf("counts = per %d %s\n\n%-*s", counted_work(project), project->work_unit, NAME_WIDTH, "");
    for (const CountName *name = count_names(); name->kind; name++)
        if (project->counts & name->count) printf(" %10s", name->kind);
    printf("\n%-*s", NAME_WIDTH, "version");
    for (const CountName *name = count_names(); name->kind; name++)
        if (project->counts & name->count) printf(" %10s", name->noun);
    putchar('\n');
#else
    puts("counts = not taken: they need the simulator's checks\n\nversion");
#endif
}

/** Runs a version, and prints its row. */
static inline void measure_version(const Project *project, const Version *version,
                                   const Problem *problem) {
    if (!on_simulator()) {
        double usec = launch_usec(version->launch, problem);
        if (project->uses_tensor_cores) {
            printf("%-*s %10.1f %9.1f\n", NAME_WIDTH, version->name, usec,
                   project->cost(project->size).flops / usec / 1e6);
            return;
        }
        Bottleneck limit = find_bottleneck(project);
        double speed = limit.amount / usec / 1e3;
        printf("%-*s %10.1f %9.0f %7.1f%%\n", NAME_WIDTH, version->name, usec, speed,
               100 * speed / limit.peak);
        return;
    }
#ifdef __CUSIM_CHECKS__
    cusim_profile_begin();
    mean_launch_usec(version->launch, problem, 1);
    cusim_profile_end();
    printf("%-*s", NAME_WIDTH, version->name);
    double work = project->cost(project->size).work;
    for (const CountName *name = count_names(); name->kind; name++) {
        if (!(project->counts & name->count)) continue;
        double count =
            counted_work(project) * (double)count_of(cusim_profile_counts(), name->count) / work;
        // A small count, such as one atomic per block, gets more digits so that it is not 0.00.
        printf(" %10.*f", count > 0 && count < 0.1 ? 4 : 2, count);
    }
    puts(version->unseen ? " *" : "");
#else
    mean_launch_usec(version->launch, problem, 1);
    puts(version->name);
#endif
}

/** Ends the table. Below a table of counts, it explains each row that is marked with `*`. */
static inline void print_footnotes(const Project *project) {
    putchar('\n');
#ifdef __CUSIM_CHECKS__
    for (const Version *version = project->versions; version->name; version++)
        if (version->unseen && is_selected(project, version))
            printf("* %s: counts cannot see %s\n", version->name, version->unseen);
#else
    (void)project;
#endif
}
