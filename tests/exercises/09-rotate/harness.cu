#include <math.h>

#include "counts.h"
#include "traffic.h"

void rotate(const float *in, float *out, int rows, int cols);

// Returns the number of elements.
static size_t expect_rotated(size_t rows, size_t cols) {
    size_t count = rows * cols, bytes = count * sizeof(float);
    float *in = harness_signed_floats(count, 1e38f, HARNESS_PAGEABLE);
    float *want = harness_output(count, HARNESS_PAGEABLE);
    float *d_in = (float *)harness_upload(in, bytes), *d_out = (float *)harness_upload(want, bytes);
    for (size_t row = 0; row < cols; row++)
        for (size_t col = 0; col < rows; col++)
            want[row * rows + col] = in[(rows - 1 - col) * cols + row];

    harness_case("rows = %zu, cols = %zu", rows, cols);
    harness_begin_counting();
    rotate(d_in, d_out, (int)rows, (int)cols);
    expect_link_bytes(1024, "Leave the picture on the device, and turn it there.");
    expect_floats("out", (float *)harness_download(d_out, bytes), want, count, 0);
    expect_floats("in", (float *)harness_download(d_in, bytes), in, count, 0);
    expect_kernel_traffic(bytes, bytes);
    return count;
}

static void check_any_shape(void) {
    expect_rotated(2, 3);
    expect_rotated(harness_prime_between(130, 160), harness_prime_between(35, 60));
    expect_rotated(harness_prime_between(35, 60), harness_prime_between(130, 160));
    expect_rotated(1, 1);
    expect_rotated(10000, 1);
    expect_rotated(1, 10000);
}

// Large enough to show whether one block does all the work.
static void check_sectors(void) {
    expect_coalesced(expect_rotated(128, 512), INFINITY);
}

// Whoever uses no shared memory has no conflicts, so these points need the sectors too.
static void check_banks(void) {
    expect_coalesced(expect_rotated(128, 256), 3);
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"sectors", check_sectors},
    {"banks", check_banks},
    {NULL, NULL},
};
