/**
 * @file
 * Comparing every element with the CPU's answer, and naming the pattern of a failure.
 */
#pragma once

#include "cpu.h"
#include "npy.h"
#include "options.h"
#include "vectors.h"

/** What the output should be. */
typedef struct {
    float (*value_at)(uint64_t seed, size_t index); /**< The right c[index]. */
    float tolerance; /**< The error allowed, as a fraction of that value; 0 for an exact match. */
} Reference;

/** How an output differs from its reference. */
typedef struct {
    size_t wrong;     /**< Elements that differ. */
    size_t unwritten; /**< Those among them that are still NaN. */
    size_t first;     /**< The first index that differs, or n. */
} Mismatch;

/** Returns a[index] + b[index]. It recomputes the inputs, in case a bug overwrote them. */
static inline float sum_at(uint64_t seed, size_t index) {
    InputPair input = input_at(seed, index);
    return input.a + input.b;
}

/** Returns the reference for c = a + b. The CPU and the GPU round a single addition equally. */
static inline Reference sum_reference(void) {
    Reference reference = {sum_at, 0};
    return reference;
}

/** Counts the values that are not the sums from index `first` on. It has no branch, for SIMD. */
WIDEST_CPU_VECTORS static inline unsigned count_wrong_sums(const float *values, size_t count,
                                                           uint64_t seed, size_t first) {
    unsigned wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += values[i] != sum_at(seed, first + i); // NaN differs from everything
    return wrong;
}

/** Returns whether all the values are the sums from index `first` on, using all cores. */
static inline bool are_sums(const float *values, size_t count, uint64_t seed, size_t first) {
    const size_t piece = 128 * KILO;
    size_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong) schedule(dynamic)
    for (size_t i = 0; i < count; i += piece)
        wrong += count_wrong_sums(values + i, min_size(piece, count - i), seed, first + i);
    return wrong == 0;
}

/** Compares every element of `h.c` with the reference, on all cores. */
static inline Mismatch find_mismatch(Vectors h, Reference reference) {
    Mismatch none = {0, 0, h.n};
    if (reference.value_at == sum_at && are_sums(h.c, h.n, h.seed, 0)) return none;

    size_t wrong = 0, unwritten = 0, first = h.n;
    for (size_t start = 0; start < h.n; start += PROGRESS_STRIDE) {
        size_t end = min_size(h.n, start + PROGRESS_STRIDE);
#pragma omp parallel for reduction(+ : wrong, unwritten) reduction(min : first)
        for (size_t i = start; i < end; i++) {
            float expected = reference.value_at(h.seed, i);
            // Any comparison with NaN is false, so `error > limit` would let a NaN pass.
            if (fabsf(h.c[i] - expected) <= reference.tolerance * fabsf(expected)) continue;
            wrong++;
            if (isnan(h.c[i])) unwritten++;
            if (i < first) first = i;
        }
        show_progress("checking", end, h.n);
    }
    Mismatch mismatch = {wrong, unwritten, first};
    return mismatch;
}

/** Names the pattern of a mismatch among `n` elements, with its usual cause. */
static inline const char *diagnose_mismatch(Mismatch mismatch, size_t n) {
    bool rest_is_wrong = mismatch.wrong == n - mismatch.first;
    if (mismatch.unwritten == n)
        return "nothing written. Did the kernel run, and was its output copied back?";
    if (rest_is_wrong && mismatch.first > 0 && mismatch.first == n / 4)
        return "only the first quarter is right. Was a copy given elements instead of bytes?";
    if (rest_is_wrong && mismatch.unwritten == mismatch.wrong)
        return "tail missing. Was the grid rounded down, or the last chunk dropped?";
    if (mismatch.unwritten == mismatch.wrong)
        return "some elements were skipped. Check the index and the offsets.";
    return "wrong values. Check the arithmetic, the index and the uploads.";
}

/** Returns whether all of `h.c` is right. If not, it prints the details and `result = FAIL`. */
static inline bool output_is_right(Vectors h, Reference reference, const char *variant) {
    Mismatch mismatch = find_mismatch(h, reference);
    if (mismatch.wrong == 0) return true;
    printf("wrong elements = %zu of %zu%s%s\n", mismatch.wrong, h.n, *variant ? ", from " : "",
           variant);
    printf("first wrong index = %zu: expected %.9g, got %.9g\n", mismatch.first,
           reference.value_at(h.seed, mismatch.first), h.c[mismatch.first]);
    printf("result = FAIL: %s\n", diagnose_mismatch(mismatch, h.n));
    return false;
}

/** Checks one of several variants: exits with 1 unless `h.c` is the sum. */
static inline void require_sum(Vectors h, const char *variant) {
    if (!output_is_right(h, sum_reference(), variant)) exit(EXIT_FAILURE);
}

/** Like check_against_cpu(), for a program that computes something other than the sum. */
static inline int check_against(Reference reference, Vectors h, const Options *options) {
    if (options->save_path) save_file_safely(options->save_path, write_npy, &h);
    if (!output_is_right(h, reference, "")) return EXIT_FAILURE;
    printf("result = PASS (all %zu elements match the CPU)\n", h.n);
    return EXIT_SUCCESS;
}

/** Ends a step: handles `--save`, checks `h.c`, prints `result = ...`, returns the exit status. */
static inline int check_against_cpu(Vectors h, const Options *options) {
    return check_against(sum_reference(), h, options);
}
