#include "coverage.h"
#include "vec_add.h"

void vec_add(const float *a, const float *b, float *c, size_t n);

enum { KIB = 1024, MIB = 1024 * KIB };

static void check_fits(void) {
    harness_limit_device_memory(4 * MIB);
    expect_sums(vec_add, 1, HARNESS_PAGEABLE);
    expect_sums(vec_add, harness_prime_between(2000, 9000), HARNESS_PAGEABLE);
    harness_limit_device_memory(128 * MIB);
    expect_sums_of_millions(vec_add);
}

static void add_zeros(void *zeros, size_t n) {
    vec_add((float *)zeros, (float *)zeros, (float *)zeros, n);
}

static void check_small_card(void) {
    expect_no_helper("pick_chunk", "Work out the chunk from what cudaMemGetInfo reports.");
    harness_limit_device_memory(MIB);
    // One vector would fit but three do not, and then not even one.
    expect_sums(vec_add, 128 * KIB, HARNESS_PAGEABLE);
    expect_sums(vec_add, harness_prime_between(280000, 340000), HARNESS_PAGEABLE);
    expect_chunks_cover(add_zeros, 2);
}

// Here the card's total is no guide to what is free.
static void check_busy_card(void) {
    void *taken = NULL;
    if (cudaMalloc(&taken, 16 * MIB) != cudaSuccess) harness_fail("the card has no 16 MiB free.");
    harness_limit_device_memory(MIB + KIB * harness_between(100, 900));
    expect_sums(vec_add, harness_prime_between(200000, 240000), HARNESS_PAGEABLE);
}

static void check_on_device(void) {
    harness_limit_device_memory(MIB);
    expect_sums_from_device(vec_add, harness_prime_between(280000, 340000), HARNESS_PAGEABLE);
    expect_threads(32);
    expect_sums_from_device(vec_add, 1, HARNESS_PAGEABLE);
}

const HarnessCheck harness_checks[] = {
    {"fits", check_fits},
    {"small-card", check_small_card},
    {"busy-card", check_busy_card},
    {"on-device", check_on_device},
    {NULL, NULL},
};
