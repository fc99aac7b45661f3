#include "vec_add.h"

#include <stdlib.h>
#include <string.h>

#include "coverage.h"

static float *copy_of(const float *array, size_t n) {
    return memcpy(harness_alloc(n * sizeof *array, HARNESS_PAGEABLE), array, n * sizeof *array);
}

void expect_sums(VecAdd *vec_add, size_t n, HarnessMemory memory) {
    harness_allow(HARNESS_ANY_SPREAD);
    harness_case("n = %zu", n);
    float *a = harness_signed_floats(n, 1000, memory), *b = harness_small_floats(n, memory);
    float *c = harness_output(n, memory);
    float *a_before = copy_of(a, n);
    float *b_before = copy_of(b, n);

    vec_add(a, b, c, n);

    float *sums = harness_alloc(n * sizeof *sums, HARNESS_PAGEABLE);
    for (size_t i = 0; i < n; i++)
        sums[i] = a_before[i] + b_before[i];
    if (memcmp(a, a_before, n * sizeof(float)) != 0 || memcmp(b, b_before, n * sizeof(float)) != 0)
        harness_fail("an input was overwritten. Check which way each copy goes.");
    expect_floats("c", c, sums, n, 0);
    expect_kernel_traffic(2 * n * sizeof(float), n * sizeof(float));
    free(sums);
    free(a_before);
    free(b_before);
}

void expect_sums_from_device(VecAdd *vec_add, size_t n, HarnessMemory memory) {
    harness_case("n = %zu", n);
    float *a = harness_floats(n, memory), *b = harness_small_floats(n, memory);
    float *c = harness_output(n, memory);
    double *exact = harness_alloc(n * sizeof *exact, HARNESS_PAGEABLE);
    for (size_t i = 0; i < n; i++)
        exact[i] = (double)a[i] + b[i];

    harness_begin_probe(c, exact, n);
    vec_add(a, b, c, n);
    expect_computed_on_device();
    free(exact);
}

static VecAdd *answer;

static void add_zeros(size_t n) {
    size_t bytes = n * sizeof(float);
    answer(harness_zeros(bytes), harness_zeros(bytes), harness_zeros(bytes), n);
}

void expect_sums_of_millions(VecAdd *vec_add) {
    size_t n = harness_between(19000000, 20000000); // more than 65,535 blocks of 256
    harness_case("n = %zu", n);
    answer = vec_add;
    expect_grid_covers(add_zeros, n, 3 * n * sizeof(float));
}
