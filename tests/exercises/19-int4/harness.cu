#include "layers.h"

void matvec_int4(const uint8_t *packed, const float *scales, const float *in, float *out, int rows,
                 int cols);

// Every product and every partial sum is exact in a float, so the order of the sums does not
// matter.
static void expect_product(size_t rows, size_t cols) {
    size_t count = rows * cols;
    const float *in = eighths_of(8, cols), *scales = eighths_of(1, count / 32);
    uint8_t *packed = (uint8_t *)harness_alloc(count / 2, HARNESS_PAGEABLE);
    float *want = harness_output(rows, HARNESS_PAGEABLE);
    for (size_t i = 0; i < count; i += 2) {
        int even = (int)harness_between(0, 15), odd = (int)harness_between(0, 15);
        packed[i / 2] = odd << 4 | even;
        if (i % cols == 0) want[i / cols] = 0;
        want[i / cols] +=
            ((even - 8) * in[i % cols] + (odd - 8) * in[i % cols + 1]) * scales[i / 32];
    }
    const uint8_t *d_packed = (uint8_t *)harness_upload(packed, count / 2);
    const float *d_scales = (float *)harness_upload(scales, count / 32 * sizeof(float));
    const float *d_in = (float *)harness_upload(in, cols * sizeof(float));
    float *d_out = device_output(rows);
    harness_case("rows = %zu, cols = %zu", rows, cols);
    harness_begin_counting();
    matvec_int4(d_packed, d_scales, d_in, d_out, (int)rows, (int)cols);
    expect_result(d_out, want, rows, 0, 0);
}

static void check_one_group(void) {
    harness_allow(HARNESS_ANY_SPREAD);
    expect_product(1, 32);
    expect_product(harness_prime_between(8200, 8300), 32);
}

static void check_any_shape(void) {
    harness_allow(HARNESS_ANY_SPREAD);
    expect_product(harness_prime_between(10, 20), 32 * harness_prime_between(10, 40));
    expect_product(2, 8192);
}

static void check_counts(void) {
    expect_product(64, 2048);
    expect_threads(8 * 64);
    expect_count_at_most(LOAD_REQUESTS, 0.55, 64 * 2048, "weights");
}

const HarnessCheck harness_checks[] = {
    {"one-group", check_one_group},
    {"any-shape", check_any_shape},
    {"counts", check_counts},
    {NULL, NULL},
};
