#include "counts.h"
#include "traffic.h"

void filter9(const float *in, float *out, int rows, int cols, const float *h_down,
             const float *h_across);

static float filtered_at(const float *in, int rows, int cols, const float *down,
                         const float *across, int pixel) {
    double sum = 0;
    for (int k = 0; k < 81; k++) {
        int row = pixel / cols + k / 9 - 4, col = pixel % cols + k % 9 - 4;
        if (row >= 0 && row < rows && col >= 0 && col < cols)
            sum += (double)down[k / 9] * across[k % 9] * in[row * cols + col];
    }
    return (float)sum;
}

// A term is at most 8, so in any order the sum is right to within 83 * 648 * 2^-24 = 0.0032.
static size_t expect_filtered(int rows, int cols) {
    size_t count = (size_t)rows * cols, bytes = count * sizeof(float);
    float *down = harness_signed_floats(9, 2, HARNESS_PAGEABLE);
    float *across = harness_signed_floats(9, 2, HARNESS_PAGEABLE);
    float *in = harness_signed_floats(count, 2, HARNESS_PAGEABLE);
    float *want = harness_output(count, HARNESS_PAGEABLE);
    float *d_in = (float *)harness_upload(in, bytes), *d_out = (float *)harness_upload(want, bytes);
    for (int i = 0; i < rows * cols; i++)
        want[i] = filtered_at(in, rows, cols, down, across, i);

    harness_case("rows = %d, cols = %d, with new weights", rows, cols);
    harness_begin_counting();
    filter9(d_in, d_out, rows, cols, down, across);
    expect_link_bytes(1024, "Leave the picture on the device, and filter it there.");
    expect_floats_within("out", (float *)harness_download(d_out, bytes), want, count, 0, 0.0032f);
    expect_floats("in", (float *)harness_download(d_in, bytes), in, count, 0);
    expect_kernel_traffic(bytes, bytes);
    return count;
}

static void check_any_shape(void) {
    expect_filtered(3, 5);
    expect_filtered((int)harness_prime_between(67, 80), (int)harness_prime_between(37, 60));
    expect_filtered(1, 1);
    expect_filtered(2000, 1);
    expect_filtered(1, 2000);
}

static size_t expect_few_loads(int side) {
    size_t pixels = expect_filtered(side, side);
    expect_count_at_most(LOAD_REQUESTS, 4, pixels, "pixels");
    expect_count_at_most(GLOBAL_ATOMICS, 0, pixels, "pixels");
    return pixels;
}

// Large enough to show whether one block does all the work.
static void check_loads(void) {
    expect_few_loads(256);
}

// Whoever uses no shared memory has no wavefronts, so these points need the few loads too.
static void check_reuse(void) {
    expect_count_at_most(SHARED_WAVEFRONTS, 25, expect_few_loads(128), "pixels");
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"loads", check_loads},
    {"reuse", check_reuse},
    {NULL, NULL},
};
