#include "layers.h"

void multiply(const half *a, const half *b, float *out, int m, int k, int n);

static void expect_product(size_t m, size_t k, size_t n) {
    const float *a = eighths_of(8, m * k), *b_transposed = eighths_of(8, n * k);
    float *b = harness_output(k * n, HARNESS_PAGEABLE), *d_out = device_output(m * n);
    for (size_t i = 0; i < k * n; i++)
        b[i] = b_transposed[i % n * k + i / n];
    const half *d_a = upload_as_halves(a, m * k), *d_b = upload_as_halves(b, k * n);
    harness_case("m = %zu, k = %zu, n = %zu", m, k, n);
    harness_begin_counting();
    multiply(d_a, d_b, d_out, (int)m, (int)k, (int)n);
    expect_result(d_out, products_of(a, b_transposed, 1, m, k, n), m * n, 0, 0);
}

static void check_any_shape(void) {
    expect_product(32, 32, 32);
    expect_product(96, 64, 32);
    expect_product(32, 96, 160);
}

static void check_tensor_cores(void) {
    expect_product(128, 64, 128);
    expect_tensor_cores(128 * 64 * 128, SIZE_MAX);
}

static void check_sectors(void) {
    check_tensor_cores();
    expect_count_at_most(LOAD_SECTORS, 0.3, 128 * 64 * 128, "multiply-adds");
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"tensor-cores", check_tensor_cores},
    {"sectors", check_sectors},
    {NULL, NULL},
};
