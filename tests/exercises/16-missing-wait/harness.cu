#include "layers.h"

void multiply(const half *a, const half *b, float *out, int m, int k, int n);

static void check_one_step(void) {
    require_card(AMPERE);
    expect_half_product(multiply, 64, 32, 32);
}

static void check_many_steps(void) {
    require_card(AMPERE);
    expect_half_product(multiply, 32, 160, 96);
    harness_reverse_order();
    expect_half_product(multiply, 64, 64, 32);
}

static void check_counts(void) {
    require_card(AMPERE);
    expect_half_product(multiply, 64, 128, 64);
    expect_tensor_cores(64 * 128 * 64, SIZE_MAX);
    expect_count_at_most(LOAD_REQUESTS, 0.01, 64 * 128 * 64, "multiply-adds");
}

const HarnessCheck harness_checks[] = {
    {"one-step", check_one_step},
    {"many-steps", check_many_steps},
    {"counts", check_counts},
    {NULL, NULL},
};
