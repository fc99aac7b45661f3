#include "layers.h"

void sum_columns(const half *in, float *out, int rows, int cols);

static void expect_sums(size_t rows, size_t cols) {
    require_card(HOPPER);
    float *in = eighths_of(8, rows * cols), *want = harness_output(cols, HARNESS_PAGEABLE);
    for (size_t i = 0; i < rows * cols; i++)
        want[i % cols] = (i < cols ? 0 : want[i % cols]) + in[i];
    const half *d_in = upload_as_halves(in, rows * cols);
    float *d_out = device_output(cols);
    harness_case("rows = %zu, cols = %zu", rows, cols);
    harness_begin_counting();
    sum_columns(d_in, d_out, (int)rows, (int)cols);
    expect_result(d_out, want, cols, 0, 0);
}

static void check_one_box(void) {
    expect_sums(32, 64);
}

static void check_any_shape(void) {
    expect_sums(harness_prime_between(130, 150), 136);
    expect_sums(1, 8);
}

static void check_tma(void) {
    expect_sums(128, 128);
    expect_count_at_most(LOAD_SECTORS, 0.1, 128 * 128, "elements");
}

const HarnessCheck harness_checks[] = {
    {"one-box", check_one_box},
    {"any-shape", check_any_shape},
    {"tma", check_tma},
    {NULL, NULL},
};
