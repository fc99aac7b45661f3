#include <math.h>

#include "counts.h"
#include "traffic.h"

void dilate(const float *in, float *out, int rows, int cols);

static float largest_near(const float *in, int rows, int cols, int row, int col) {
    float largest = -INFINITY;
    for (int r = row - 3; r <= row + 3; r++)
        for (int c = col - 3; c <= col + 3; c++)
            if (r >= 0 && r < rows && c >= 0 && c < cols)
                largest = fmaxf(largest, in[r * cols + c]);
    return largest;
}

// The pixels are from `scale` to twice that. A scale of 0 mixes signs, zeros and extreme values.
// Returns the number of pixels.
static size_t expect_dilated(int rows, int cols, float scale) {
    size_t count = (size_t)rows * cols, bytes = count * sizeof(float);
    float *in = harness_floats(count, HARNESS_PAGEABLE);
    float *want = harness_output(count, HARNESS_PAGEABLE);
    for (size_t i = 0; i < count; i++)
        in[i] *= scale;
    if (scale == 0) in = harness_signed_floats(count, 3e38f, HARNESS_PAGEABLE);
    float *d_in = (float *)harness_upload(in, bytes), *d_out = (float *)harness_upload(want, bytes);
    for (int i = 0; i < rows * cols; i++)
        want[i] = largest_near(in, rows, cols, i / cols, i % cols);

    harness_case("rows = %d, cols = %d%s", rows, cols, scale < 0 ? ", all pixels negative" : "");
    harness_begin_counting();
    dilate(d_in, d_out, rows, cols);
    expect_link_bytes(1024, "Leave the picture on the device, and dilate it there.");
    expect_floats("out", (float *)harness_download(d_out, bytes), want, count, 0);
    expect_floats("in", (float *)harness_download(d_in, bytes), in, count, 0);
    expect_kernel_traffic(bytes, bytes);
    return count;
}

static void check_any_shape(void) {
    expect_dilated(5, 9, 1);
    expect_dilated((int)harness_prime_between(35, 45), (int)harness_prime_between(67, 90), 1);
    expect_dilated(1, 1, 1);
    expect_dilated(5000, 1, 1);
    expect_dilated(1, 5000, 1);
}

static void check_negative(void) {
    expect_dilated(5, 9, -1);
    expect_dilated((int)harness_prime_between(35, 45), (int)harness_prime_between(35, 45),
                   -1.5e38f);
    expect_dilated(2, 300, 0);
}

// Large enough to show whether one block does all the work.
static void check_loads(void) {
    size_t pixels = expect_dilated(128, 448, 1);
    expect_count_at_most(LOAD_REQUESTS, 12, pixels, "pixels");
    expect_count_at_most(GLOBAL_ATOMICS, 0, pixels, "pixels");
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"negative", check_negative},
    {"loads", check_loads},
    {NULL, NULL},
};
