#include "layers.h"

void rmsnorm(const half *in, const half *weights, half *out, int rows, int cols);

static void expect_rmsnorm(size_t rows, size_t cols, float largest) {
    float *in = eighths_of(largest, rows * cols), *weights = eighths_of(2, cols);
    float *want = harness_output(rows * cols, HARNESS_PAGEABLE);
    half *d_out = upload_as_halves(want, rows * cols);
    for (size_t row = 0; row < rows; row++) {
        double squares = 0;
        for (size_t i = row * cols; i < (row + 1) * cols; i++) {
            if (row == 2) in[i] = 0;
            squares += (double)in[i] * in[i];
        }
        for (size_t i = 0; i < cols; i++)
            want[row * cols + i] = in[row * cols + i] * weights[i] / sqrt(squares / cols + 1e-5);
    }
    const half *d_in = upload_as_halves(in, rows * cols),
               *d_weights = upload_as_halves(weights, cols);
    harness_case("rows = %zu, cols = %zu, values up to %g", rows, cols, largest);
    harness_begin_counting();
    rmsnorm(d_in, d_weights, d_out, (int)rows, (int)cols);
    expect_result(d_out, want, rows * cols, 1e-3f, 1e-6f);
}

static void check_any_shape(void) {
    expect_rmsnorm(5, harness_prime_between(300, 400), 2);
    expect_rmsnorm(1, 1, 2);
    expect_rmsnorm(harness_prime_between(35, 45), 3, 1.0f / 256); // the 1e-5 matters here
    expect_rmsnorm(2, 8192, 2);
}

static void check_large_values(void) {
    expect_rmsnorm(4, 576, 4096);
}

static void check_counts(void) {
    expect_rmsnorm(32, 512, 2);
    expect_count_at_most(LOAD_SECTORS, 6.5, 32 * 512, "elements");
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"large-values", check_large_values},
    {"counts", check_counts},
    {NULL, NULL},
};
