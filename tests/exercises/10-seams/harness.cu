#include "counts.h"
#include "traffic.h"

void filter3(const float *in, float *out, int rows, int cols, const float *h_weights);

static float filtered_at(const float *in, int rows, int cols, const float *weights, int pixel) {
    double sum = 0;
    for (int k = 0; k < 9; k++) {
        int row = pixel / cols + k / 3 - 1, col = pixel % cols + k % 3 - 1;
        if (row >= 0 && row < rows && col >= 0 && col < cols)
            sum += (double)weights[k] * in[row * cols + col];
    }
    return (float)sum;
}

// A term is at most 4 * 10, so in any order the sum is right to within 9 * 360 * 2^-24 = 2e-4.
static size_t expect_filtered(int rows, int cols, const float *weights, const char *remark) {
    size_t count = (size_t)rows * cols, bytes = count * sizeof(float);
    float *in = harness_signed_floats(count, 4, HARNESS_PAGEABLE);
    float *want = harness_output(count, HARNESS_PAGEABLE);
    float *d_in = (float *)harness_upload(in, bytes), *d_out = (float *)harness_upload(want, bytes);
    for (int i = 0; i < rows * cols; i++)
        want[i] = filtered_at(in, rows, cols, weights, i);

    harness_case("rows = %d, cols = %d%s", rows, cols, remark);
    harness_begin_counting();
    filter3(d_in, d_out, rows, cols, weights);
    expect_link_bytes(1024, "Leave the picture on the device, and filter it there.");
    expect_floats_within("out", (float *)harness_download(d_out, bytes), want, count, 0, 2e-4f);
    expect_floats("in", (float *)harness_download(d_in, bytes), in, count, 0);
    expect_kernel_traffic(bytes, bytes);
    return count;
}

// Large enough to show whether one block does all the work.
static void check_whole_tiles(void) {
    size_t pixels = expect_filtered(208, 256, harness_floats(9, HARNESS_PAGEABLE), "");
    expect_count_at_most(LOAD_REQUESTS, 6, pixels, "pixels");
    expect_count_at_most(GLOBAL_ATOMICS, 0, pixels, "pixels");
}

static void check_ragged(void) {
    const float *weights = harness_floats(9, HARNESS_PAGEABLE);
    expect_filtered((int)harness_prime_between(35, 45), (int)harness_prime_between(67, 90), weights,
                    "");
    expect_filtered(1, 1, weights, "");
    expect_filtered(5000, 1, weights, "");
    expect_filtered(1, 5000, weights, "");
}

static void check_new_weights(void) {
    float *weights = harness_floats(9, HARNESS_PAGEABLE);
    expect_filtered(32, 48, weights, "");
    for (int k = 0; k < 9; k++)
        weights[k] = k == 4 ? 0 : weights[k] - (float)k;
    expect_filtered(32, 48, weights, ", in a second call with other weights");
}

const HarnessCheck harness_checks[] = {
    {"whole-tiles", check_whole_tiles},
    {"ragged", check_ragged},
    {"new-weights", check_new_weights},
    {NULL, NULL},
};
