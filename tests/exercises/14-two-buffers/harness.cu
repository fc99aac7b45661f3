#include "products.h"

void multiply(const float *a, const float *b, float *out, int m, int k, int n);

static float row_times_column(const float *row, const float *b, size_t k, size_t n, size_t col) {
    float sum = 0;
    for (size_t i = 0; i < k; i++)
        sum += row[i] * b[i * n + col];
    return sum;
}

static const ProductTask task = {multiply, row_times_column, 1};

// Whole tiles of square matrices, so that the race is the only one of the three bugs to show.
static void check_long(void) {
    harness_advise("data-race", "Usual cause: two steps in a row that use the same buffer. With "
                                "one barrier per step, the buffers must take turns.");
    expect_product(task, 48, 48, 48);
}

static void check_any_shape(void) {
    expect_product(task, 32, 16, 48); // one whole step: only the wrong row length shows
    expect_signed_product(task, 16, 32, 16);
    expect_any_shape(task);
}

static void check_counts(void) {
    const size_t m = 64, k = 128, n = 64;
    expect_product(task, m, k, n);
    expect_reuse(0.6, m * k * n, "multiply-adds");
    expect_count_at_most(BLOCK_BARRIERS, 0.01, m * k * n, "multiply-adds");
}

const HarnessCheck harness_checks[] = {
    {"long", check_long},
    {"any-shape", check_any_shape},
    {"counts", check_counts},
    {NULL, NULL},
};
