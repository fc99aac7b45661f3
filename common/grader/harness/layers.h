/**
 * @file
 * Tests for the tasks of Part III: arrays of halves, their products, and attention.
 */
#ifndef HARNESS_LAYERS_H
#define HARNESS_LAYERS_H

#include <cuda_fp16.h>
#include <math.h>

#include "../../project/generation.h"
#include "counts.h"
#include "traffic.h"

/** Fails with the reason on a real card that lacks the task's instructions. */
static inline void require_card(Generation needed) {
    const char *card = on_simulator() ? NULL : missing_card(needed);
    if (card) harness_fail("this exercise needs %s. `make homework` needs none.", card);
}

/** Floats from `-largest` to `largest`, which are multiples of `largest / 8`. */
static inline float *eighths_of(float largest, size_t count) {
    float *values = harness_output(count, HARNESS_PAGEABLE);
    for (size_t i = 0; i < count; i++)
        values[i] = largest * ((float)harness_between(0, 16) - 8) / 8;
    return values;
}

/** A device copy of `values`, as halves. */
static inline half *upload_as_halves(const float *values, size_t count) {
    half *halves = (half *)harness_alloc(count * sizeof(half), HARNESS_PAGEABLE);
    for (size_t i = 0; i < count; i++)
        halves[i] = __float2half(values[i]);
    return (half *)harness_upload(halves, count * sizeof(half));
}

/** A device array of floats that count as never written. */
static inline float *device_output(size_t count) {
    return (float *)harness_upload(harness_output(count, HARNESS_PAGEABLE), count * sizeof(float));
}

/** Kernels have left `want` in the device array `d_out`, within the tolerances. */
static inline void expect_result(const float *d_out, const float *want, size_t count,
                                 float relative, float absolute) {
    expect_link_bytes(1024, "Leave the arrays on the device, and do the work there.");
    const float *got = (float *)harness_download(d_out, count * sizeof(float));
    expect_floats_within("out", got, want, count, relative, absolute);
    expect_kernel_traffic(1, count * sizeof(float));
}

/** The same for an array of halves. */
static inline void expect_result(const half *d_out, const float *want, size_t count, float relative,
                                 float absolute) {
    expect_link_bytes(1024, "Leave the arrays on the device, and do the work there.");
    const half *halves = (half *)harness_download(d_out, count * sizeof(half));
    float *got = harness_output(count, HARNESS_PAGEABLE);
    for (size_t i = 0; i < count; i++)
        got[i] = __half2float(halves[i]);
    expect_floats_within("out", got, want, count, relative, absolute);
    expect_kernel_traffic(1, count * sizeof(half));
}

/** The products of `batch` pairs: a (m x k) times the transpose of b (n x k). */
static inline float *products_of(const float *a, const float *b, size_t batch, size_t m, size_t k,
                                 size_t n) {
    float *want = harness_output(batch * m * n, HARNESS_PAGEABLE);
    for (size_t i = 0; i < batch * m * n; i++) {
        const float *row = &a[i / n * k], *col = &b[(i / (m * n) * n + i % n) * k];
        float sum = 0;
        for (size_t depth = 0; depth < k; depth++)
            sum += row[depth] * col[depth];
        want[i] = sum;
    }
    return want;
}

/** A student's function for a times the transpose of b. */
typedef void HalfProduct(const half *a, const half *b, float *out, int m, int k, int n);

/** `answer` gives the exact product of random inputs. It is profiled. */
static inline void expect_half_product(HalfProduct *answer, size_t m, size_t k, size_t n) {
    const float *a = eighths_of(8, m * k), *b = eighths_of(8, n * k);
    const half *d_a = upload_as_halves(a, m * k), *d_b = upload_as_halves(b, n * k);
    float *d_out = device_output(m * n);
    harness_case("m = %zu, k = %zu, n = %zu", m, k, n);
    harness_begin_counting();
    answer(d_a, d_b, d_out, (int)m, (int)k, (int)n);
    expect_result(d_out, products_of(a, b, 1, m, k, n), m * n, 0, 0);
}

/** The size of a head in the tasks on attention. */
enum { HEAD_SIZE = 64 };

/** Queries or keys. Their first part adds 128 to every score, which a plain expf does not survive.
 */
static inline float *queries_or_keys(size_t rows) {
    float *values = eighths_of(2, rows * HEAD_SIZE);
    for (size_t row = 0; row < rows; row++)
        values[row * HEAD_SIZE] = 32;
    return values;
}

/** Sets `out` to the attention of the query `q` over the first `keys` rows of `k` and `v`. */
static inline void attend(float *out, const float *q, const float *k, const float *v, size_t keys) {
    double sum = 0, mixed[HEAD_SIZE] = {};
    for (size_t key = 0; key < keys; key++) {
        double dot = 0;
        for (int i = 0; i < HEAD_SIZE; i++)
            dot += q[i] * k[key * HEAD_SIZE + i];
        double weight = exp(dot / sqrt((double)HEAD_SIZE)); // a double reaches e^709
        sum += weight;
        for (int i = 0; i < HEAD_SIZE; i++)
            mixed[i] += weight * v[key * HEAD_SIZE + i];
    }
    for (int i = 0; i < HEAD_SIZE; i++)
        out[i] = (float)(mixed[i] / sum);
}

#endif
