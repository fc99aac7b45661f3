#include <math.h>

#include "products.h"

void cheapest_fares(const float *a, const float *b, float *out, int m, int k, int n);

static float cheapest(const float *to_hub, const float *b, size_t k, size_t n, size_t city) {
    float least = INFINITY;
    for (size_t hub = 0; hub < k; hub++)
        least = fminf(least, to_hub[hub] + b[hub * n + city]);
    return least;
}

static const ProductTask task = {cheapest_fares, cheapest, 1};
static const size_t m = 128, k = 32, n = 128; // where the counts are taken

static void check_any_shape(void) {
    const ProductTask dear_fares = {cheapest_fares, cheapest, 4096.25f}; // and not whole ones
    const float extremes[] = {0, 1e6f, 1e6f, 1e6f}; // one trip is free, and one costs two million
    expect_product(dear_fares, 7, 3, 5);
    expect_product_of(task, extremes, extremes, 2, 2, 2);
    expect_any_shape(task);
}

static void check_sectors(void) {
    expect_product(task, m, k, n);
    expect_reuse(0.3, m * k * n, "trips");
}

// Whoever uses no shared memory has no wavefronts, so these points need the sectors too.
static void check_wavefronts(void) {
    check_sectors();
    expect_count_at_most(SHARED_WAVEFRONTS, 0.8, m * k * n, "trips");
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"sectors", check_sectors},
    {"wavefronts", check_wavefronts},
    {NULL, NULL},
};
