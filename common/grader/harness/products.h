/**
 * @file
 * Tests for tasks shaped like a matrix product: inputs of m x k and k x n, an output of m x n.
 */
#ifndef HARNESS_PRODUCTS_H
#define HARNESS_PRODUCTS_H

#include "counts.h"
#include "traffic.h"

/** What an exercise asks for. */
typedef struct {
    /** The student's function, on device arrays. */
    void (*answer)(const float *a, const float *b, float *out, int m, int k, int n);
    /** The right value in column `col` of one row, from that row of `a` and all of `b`. */
    float (*element)(const float *a_row, const float *b, size_t k, size_t n, size_t col);
    /** The inputs are this times a whole number from 1 to 200. */
    float scale;
} ProductTask;

/** Inputs for a task. If `scale` is a power of two, a sum of 400 of their products is exact. */
static inline float *multiples_of(float scale, size_t count) {
    float *values = harness_floats(count, HARNESS_PAGEABLE);
    for (size_t i = 0; i < count; i++)
        values[i] = scale * (float)harness_between(1, 200);
    return values;
}

/** Kernels compute the exact result for `a` and `b`, and leave them unchanged. They are profiled.
 */
static inline void expect_product_of(ProductTask task, const float *a, const float *b, size_t m,
                                     size_t k, size_t n) {
    size_t a_bytes = m * k * sizeof(float), b_bytes = k * n * sizeof(float);
    size_t out_bytes = m * n * sizeof(float);
    float *want = harness_output(m * n, HARNESS_PAGEABLE);
    float *d_a = (float *)harness_upload(a, a_bytes), *d_b = (float *)harness_upload(b, b_bytes);
    float *d_out = (float *)harness_upload(want, out_bytes);
    for (size_t i = 0; i < m * n; i++)
        want[i] = task.element(&a[i / n * k], b, k, n, i % n);

    harness_case("m = %zu, k = %zu, n = %zu", m, k, n);
    harness_begin_counting();
    task.answer(d_a, d_b, d_out, (int)m, (int)k, (int)n);
    expect_link_bytes(1024, "Leave the matrices on the device, and do the work there.");
    expect_floats("out", (float *)harness_download(d_out, out_bytes), want, m * n, 0);
    expect_floats("a", (float *)harness_download(d_a, a_bytes), a, m * k, 0);
    expect_floats("b", (float *)harness_download(d_b, b_bytes), b, k * n, 0);
    expect_kernel_traffic(a_bytes + b_bytes, out_bytes);
}

/** Like expect_product_of(), with random inputs. */
static inline void expect_product(ProductTask task, size_t m, size_t k, size_t n) {
    const float *a = multiples_of(task.scale, m * k), *b = multiples_of(task.scale, k * n);
    expect_product_of(task, a, b, m, k, n);
}

/** Like expect_product(), with inputs from -9 to 9 times the scale, zeros included. */
static inline void expect_signed_product(ProductTask task, size_t m, size_t k, size_t n) {
    float *inputs = harness_output(m * k + k * n, HARNESS_PAGEABLE);
    for (size_t i = 0; i < m * k + k * n; i++)
        inputs[i] = task.scale * ((float)harness_between(0, 18) - 9);
    expect_product_of(task, inputs, inputs + m * k, m, k, n);
}

/** Tries shapes whose sides are no multiple of a tile, and sides of 1 and 400. */
static inline void expect_any_shape(ProductTask task) {
    expect_product(task, harness_prime_between(130, 150), harness_prime_between(35, 45), 3);
    expect_product(task, 5, harness_prime_between(17, 30), harness_prime_between(130, 150));
    expect_product(task, 1, 1, 1);
    expect_product(task, 400, 1, 1);
    expect_product(task, 1, 400, 1);
    expect_product(task, 1, 1, 400);
    harness_reverse_order();
    expect_product(task, 131, 2, 133);
}

/** The last product used at most `sectors` load sectors per 32 `units`, and no atomics. */
static inline void expect_reuse(double sectors, size_t units, const char *unit) {
    expect_count_at_most(LOAD_SECTORS, sectors, units, unit);
    expect_count_at_most(GLOBAL_ATOMICS, 0, units, unit); // their sectors are not counted
    expect_count_at_most(SHARED_ATOMICS, 0, units, unit);
}

#endif
