#include "layers.h"

void multiply(const half *a, const half *b, float *out, int m, int k, int n);

static void expect_product(size_t m, size_t k, size_t n) {
    require_card(HOPPER);
    expect_half_product(multiply, m, k, n);
}

static void check_one_step(void) {
    expect_product(128, 64, 128);
}

static void check_many_steps(void) {
    expect_product(64, 320, 128);
}

static void check_counts(void) {
    expect_product(64, 256, 128);
    expect_tensor_cores(64 * 256 * 128, SIZE_MAX);
    expect_count_at_most(BLOCK_BARRIERS, 0.01, 64 * 128, "outputs");
}

const HarnessCheck harness_checks[] = {
    {"one-step", check_one_step},
    {"many-steps", check_many_steps},
    {"counts", check_counts},
    {NULL, NULL},
};
