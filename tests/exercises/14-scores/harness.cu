#include "products.h"

void score_all(const float *a, const float *b, float *out, int m, int k, int n);

static float score(const float *question, const float *b, size_t k, size_t, size_t document) {
    float sum = 0;
    for (size_t i = 0; i < k; i++)
        sum += question[i] * b[document * k + i];
    return sum;
}

static const ProductTask task = {score_all, score, 1};
static const size_t m = 128, k = 32, n = 128; // where the counts are taken

static void check_any_shape(void) {
    expect_signed_product(task, 9, 40, 7);
    expect_any_shape(task);
}

static void check_sectors(void) {
    expect_product(task, m, k, n);
    expect_reuse(0.6, m * k * n, "multiply-adds");
}

// Whoever uses no shared memory has no conflicts, so these points need the sectors too.
static void check_banks(void) {
    check_sectors();
    expect_count_at_most(SHARED_WAVEFRONTS, 2.5, m * k * n, "multiply-adds");
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"sectors", check_sectors},
    {"banks", check_banks},
    {NULL, NULL},
};
