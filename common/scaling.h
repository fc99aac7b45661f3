/**
 * @file
 * How time grows with size: the fixed cost, the slope, and where the GPU breaks even.
 */
#pragma once

#include "backend.h"
#include "cpu.h"
#include "line.h"

/** The four things that step 06 times. */
typedef enum { ONE_CORE, ALL_CORES, KERNEL_ONLY, WITH_COPIES, CONTENDERS } Contender;

/** The times at one size. */
typedef struct {
    size_t n;                /**< Elements. */
    double usec[CONTENDERS]; /**< Microseconds, for each Contender. */
} SweepPoint;

/** Returns a contender's name. */
static inline const char *contender_name(int contender) {
    static const char *const names[CONTENDERS] = {"one CPU thread", "all CPU cores", "kernel only",
                                                  "with copies"};
    return names[contender];
}

/** Prints the heading of the table of times. */
static inline void print_sweep_heading(void) {
    printf("\n%-14s", on_simulator() ? "simulator usec" : "usec");
    for (int k = 0; k < CONTENDERS; k++)
        printf("%16s", contender_name(k));
    putchar('\n');
}

/** Prints one row of the table of times. */
static inline void print_sweep_point(SweepPoint point) {
    printf("%-14s", format_size(point.n).text);
    for (int k = 0; k < CONTENDERS; k++)
        printf("%16.1f", point.usec[k]);
    printf("%s\n", cpu_handicap());
}

/** Returns a contender's line through the first and last of `count` points. */
static inline CostLine contender_line(const SweepPoint *points, size_t count, int contender) {
    SweepPoint first = points[0], last = points[count - 1];
    return line_through(first.n, first.usec[contender], last.n, last.usec[contender]);
}

/** Prints where `gpu` overtakes `cpu`: by their fitted lines, and by the measured times. */
static inline void print_break_even(const SweepPoint *points, size_t count, int gpu, int cpu) {
    double crossing =
        break_even(contender_line(points, count, gpu), contender_line(points, count, cpu));
    size_t ahead_from = count;
    while (ahead_from > 0 && points[ahead_from - 1].usec[gpu] < points[ahead_from - 1].usec[cpu])
        ahead_from--;

    printf("break-even, %s against %s = ", contender_name(gpu), contender_name(cpu));
    if (isinf(crossing))
        printf("never");
    else
        printf("%.0f", ceil(crossing));
    if (ahead_from < count)
        printf(" (in the table, from %s)", format_size(points[ahead_from].n).text);
    putchar('\n');
}

/** Prints each contender's fixed cost and slope under the table, then the break-even sizes. */
static inline void print_scaling(const SweepPoint *points, size_t count) {
    if (count < 2) {
        puts("\nnote = a slope needs two sizes: use --sweep, with a SIZE above 1K");
    } else {
        printf("\n%-14s", "fixed, usec");
        for (int k = 0; k < CONTENDERS; k++)
            printf("%16.1f", contender_line(points, count, k).fixed_usec);
        printf("\n%-14s", "ns per element");
        for (int k = 0; k < CONTENDERS; k++)
            printf("%16.4f", 1000 * contender_line(points, count, k).usec_each);
        printf("\n\n");
    }
    if (on_simulator()) {
        point_to_recording("break-even", "step06-args-km");
    } else if (count >= 2) {
        for (int gpu = KERNEL_ONLY; gpu <= WITH_COPIES; gpu++)
            for (int cpu = ONE_CORE; cpu <= ALL_CORES; cpu++)
                print_break_even(points, count, gpu, cpu);
    }
}
