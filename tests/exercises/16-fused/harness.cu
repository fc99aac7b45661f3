#include "layers.h"

void dense_layer(const half *a, const half *b, const float *bias, half *out, int m, int k, int n);

// `offset` is added to every sum through the first column of a and b. The bias takes it away.
static void expect_layer(size_t m, size_t k, size_t n, float offset) {
    require_card(AMPERE);
    float *a = eighths_of(8, m * k), *b = eighths_of(8, n * k), *bias = eighths_of(64, n);
    for (size_t row = 0; row < m; row++)
        a[row * k] = offset / 256;
    for (size_t col = 0; col < n; col++)
        b[col * k] = 256, bias[col] -= offset;
    float *want = products_of(a, b, 1, m, k, n);
    for (size_t i = 0; i < m * n; i++)
        want[i] = fmaxf(want[i] + bias[i % n], 0);
    const half *d_a = upload_as_halves(a, m * k), *d_b = upload_as_halves(b, n * k);
    const float *d_bias = (float *)harness_upload(bias, n * sizeof(float));
    half *d_out = upload_as_halves(harness_output(m * n, HARNESS_PAGEABLE), m * n);
    harness_case("m = %zu, k = %zu, n = %zu, biases near %g", m, k, n, 0 - offset);
    harness_begin_counting();
    dense_layer(d_a, d_b, d_bias, d_out, (int)m, (int)k, (int)n);
    expect_result(d_out, want, m * n, 1.0f / 2048, 0);
}

static void check_whole_tiles(void) {
    expect_layer(64, 32, 96, 0);
}

static void check_any_rows(void) {
    expect_layer(harness_prime_between(35, 60), 64, 32, 0);
    expect_layer(1, 32, 64, 32768);
}

static void check_counts(void) {
    expect_layer(64, 64, 64, 0);
    expect_tensor_cores(64 * 64 * 64, SIZE_MAX);
    expect_count_at_most(STORE_SECTORS, 4.5, 64 * 64, "outputs");
}

const HarnessCheck harness_checks[] = {
    {"whole-tiles", check_whole_tiles},
    {"any-rows", check_any_rows},
    {"counts", check_counts},
    {NULL, NULL},
};
