/**
 * @file
 * Arrays of halves on the host, for the projects of Part III and their checks.
 */
#pragma once

#include <cuda_fp16.h>
#include <float.h>

#include "array.h"
#include "random.h"

/** Rounding to half changes a value by at most this fraction of itself. */
#define HALF_ROUNDING (1.0 / 2048)

/** Returns random halves from `-largest` to `largest`. Release them with `free`. */
static inline half *random_halves(size_t count, float largest, uint64_t seed) {
    half *values = ALLOCATE(half, count);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        values[i] = __float2half(largest * (2 * random_float(seed, i) - 1));
    return values;
}

/** Returns a copy in device memory. */
static inline half *upload_halves(const half *values, size_t count) {
    half *d_values;
    CUDA_CHECK(cudaMalloc(&d_values, count * sizeof(half)));
    CUDA_CHECK(cudaMemcpy(d_values, values, count * sizeof(half), cudaMemcpyHostToDevice));
    return d_values;
}

/** Returns a copy as floats, which a CPU multiplies much faster. Release it with `free`. */
static inline float *floats_from(const half *values, size_t count) {
    float *floats = ALLOCATE(float, count);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        floats[i] = __half2float(values[i]);
    return floats;
}

/** The CPU computes one result in this many, so that a check takes about a second at most. */
static inline size_t sampling_step(double multiply_adds) {
    return (size_t)ceil(multiply_adds / (1 << 30));
}

/** Says so if the CPU will not compute every result. */
static inline void print_sampling(double multiply_adds, const char *results) {
    if (sampling_step(multiply_adds) > 1)
        printf("note = the CPU computes 1 in %zu %s, and checks that the others are finite\n",
               sampling_step(multiply_adds), results);
}
