/**
 * @file
 * The three host vectors of c = a + b, and their seeded inputs.
 */
#pragma once

#include <float.h>
#include <math.h>

#include "cpu.h"
#include "host_memory.h"
#include "progress.h"

/** One addition reads two floats and writes one. */
#define BYTES_PER_ADDITION (3 * sizeof(float))

/** Long loops over a vector stop to show progress after this many elements. */
#define PROGRESS_STRIDE (64 * MEGA)

/** Three vectors in host memory. */
typedef struct {
    float *a;      /**< The first input. */
    float *b;      /**< The second input. */
    float *c;      /**< The output. */
    size_t n;      /**< Elements in each. */
    uint64_t seed; /**< The seed of the inputs. */
} Vectors;

/** The two inputs at one index. */
typedef struct {
    float a; /**< In [0, 1). */
    float b; /**< In [0, 1). */
} InputPair;

/**
 * Returns a[index] and b[index]: 24 bits each of a hash of the seed and the whole 64-bit index.
 *
 * A float holds 24 bits exactly. Neighbours are unrelated, and so are elements 2^32 apart, so an
 * index that is off by one or has wrapped around gives a wrong sum. Unlike `rand()`, a hash needs
 * no earlier value, so all cores can fill at once. The constants are those of SplitMix64.
 */
static inline InputPair input_at(uint64_t seed, size_t index) {
    uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15u + seed * 0xd1342543de82ef95u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    const float scale = 1.0f / (1 << 24);
    InputPair pair = {(float)(int)(bits >> 40) * scale,
                      (float)(int)(bits >> 16 & 0xffffff) * scale};
    return pair;
}

/** Sets `n` floats to NaN, so that an element that is never written cannot look right. */
static inline void poison_floats(float *values, size_t n) {
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        values[i] = NAN;
}

/** Sets all of `h.c` to NaN. Call it before every variant. */
static inline void poison_output(Vectors h) {
    poison_floats(h.c, h.n);
}

/** Fills a range of all three vectors. */
WIDEST_CPU_VECTORS static inline void fill_range(Vectors h, size_t start, size_t end) {
    for (size_t i = start; i < end; i++) {
        InputPair input = input_at(h.seed, i);
        h.a[i] = input.a;
        h.b[i] = input.b;
        h.c[i] = NAN;
    }
}

/** Allocates three vectors of `n` floats. `a` and `b` get the inputs, and `c` is all NaN. */
static inline Vectors make_vectors(size_t n, uint64_t seed) {
    Vectors h = {allocate_floats(n), allocate_floats(n), allocate_floats(n), n, seed};
    const size_t piece = 512 * KILO; // one huge page, so no two cores wait for the same one
    for (size_t start = 0; start < n; start += PROGRESS_STRIDE) {
        size_t end = min_size(n, start + PROGRESS_STRIDE);
#pragma omp parallel for schedule(dynamic)
        for (size_t i = start; i < end; i += piece)
            fill_range(h, i, min_size(end, i + piece));
        show_progress("filling", end, n);
    }
    return h;
}

/** Returns the first `count` elements of `h`, or all of them if there are fewer. Copies nothing. */
static inline Vectors first_elements(Vectors h, size_t count) {
    h.n = min_size(h.n, count);
    return h;
}

/** Frees what make_vectors() allocated. */
static inline void free_vectors(Vectors h) {
    free(h.a);
    free(h.b);
    free(h.c);
}
