#include "layers.h"

void multiply_batch(const half *a, const half *b, float *out, int batch, int m, int k, int n);

static void expect_products(size_t batch, size_t m, size_t k, size_t n) {
    require_card(HOPPER);
    const float *a = eighths_of(8, batch * m * k), *b = eighths_of(8, batch * n * k);
    const half *d_a = upload_as_halves(a, batch * m * k), *d_b = upload_as_halves(b, batch * n * k);
    float *d_out = device_output(batch * m * n);
    harness_case("batch = %zu, m = %zu, k = %zu, n = %zu", batch, m, k, n);
    harness_begin_counting();
    multiply_batch(d_a, d_b, d_out, (int)batch, (int)m, (int)k, (int)n);
    expect_result(d_out, products_of(a, b, batch, m, k, n), batch * m * n, 0, 0);
}

static void check_whole_tiles(void) {
    expect_products(2, 64, 128, 128);
}

static void check_any_shape(void) {
    expect_products(3, 5, 72, 3);
    expect_products(1, 67, 8, 131);
}

static void check_counts(void) {
    const size_t work = 2 * 64 * 64 * 128;
    expect_products(2, 64, 64, 128);
    expect_tensor_cores(work, SIZE_MAX);
    expect_count_at_most(LOAD_SECTORS, 0, work, "multiply-adds");
    expect_count_at_most(MATRIX_INSTRUCTIONS, 0.004, work, "multiply-adds");
}

const HarnessCheck harness_checks[] = {
    {"whole-tiles", check_whole_tiles},
    {"any-shape", check_any_shape},
    {"counts", check_counts},
    {NULL, NULL},
};
