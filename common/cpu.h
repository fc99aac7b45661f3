/**
 * @file
 * The same sum on the CPU: what the GPU has to beat.
 */
#pragma once

#ifdef _OPENMP
#include <omp.h>
#endif

#include "size.h"

// cpu_clones.h tests __CUDA_ARCH__, which makes cusimcc preprocess a program twice. A checked
// program gains nothing from that header, so it leaves it out.
#ifdef __CUSIM_CHECKS__
#define WIDEST_CPU_VECTORS
#else
#include "cpu_clones.h"
#endif

/** Adds with one CPU thread. */
static inline void add_on_one_core(const float *a, const float *b, float *c, size_t n) {
    for (size_t i = 0; i < n; i++)
        c[i] = a[i] + b[i];
}

/** Adds with all CPU cores. The pragma asks OpenMP to give each core a part of the loop. */
static inline void add_on_all_cores(const float *a, const float *b, float *c, size_t n) {
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        c[i] = a[i] + b[i];
}

/** Returns how many threads add_on_all_cores() uses. */
static inline int cpu_thread_count(void) {
#ifdef _OPENMP
    return omp_get_max_threads();
#else
    return 1;
#endif
}

/** Returns the number of the calling OpenMP thread, from 0. */
static inline int cpu_thread_number(void) {
#ifdef _OPENMP
    return omp_get_thread_num();
#else
    return 0;
#endif
}

/** Returns a warning to print beside CPU times when this build is unfair to the CPU, or "". */
static inline const char *cpu_handicap(void) {
#if !defined(__OPTIMIZE__) && !defined(_OPENMP)
    return " (built without optimisation or OpenMP: too slow)";
#elif !defined(__OPTIMIZE__)
    return " (built without optimisation: too slow)";
#elif !defined(_OPENMP)
    return " (built without OpenMP: one core only)";
#else
    return "";
#endif
}

/** Returns `name` with the warning of cpu_handicap(), as a label for a CPU time. */
static inline ShortText cpu_label(const char *name) {
    ShortText label;
    snprintf(label.text, sizeof label.text, "%s%s", name, cpu_handicap());
    return label;
}
