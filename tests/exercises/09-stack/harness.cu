#include "counts.h"
#include "traffic.h"

void transpose_stack(const float *in, float *out, int count, int rows, int cols);

// Returns the number of elements.
static size_t expect_transposed(size_t matrices, size_t rows, size_t cols) {
    size_t count = matrices * rows * cols, bytes = count * sizeof(float);
    float *in = harness_signed_floats(count, 1e38f, HARNESS_PAGEABLE);
    float *want = harness_output(count, HARNESS_PAGEABLE);
    float *d_in = (float *)harness_upload(in, bytes), *d_out = (float *)harness_upload(want, bytes);
    for (size_t start = 0; start < count; start += rows * cols)
        for (size_t i = 0; i < rows * cols; i++)
            want[start + i % cols * rows + i / cols] = in[start + i];

    harness_case("count = %zu, rows = %zu, cols = %zu", matrices, rows, cols);
    harness_begin_counting();
    transpose_stack(d_in, d_out, (int)matrices, (int)rows, (int)cols);
    expect_link_bytes(1024, "Leave the matrices on the device, and transpose them there.");
    expect_floats("out", (float *)harness_download(d_out, bytes), want, count, 0);
    expect_kernel_traffic(bytes, bytes);
    return count;
}

static void check_ragged(void) {
    expect_transposed(1, harness_prime_between(35, 60), harness_prime_between(70, 90));
    expect_transposed(1, harness_prime_between(70, 90), harness_prime_between(35, 60));
    expect_transposed(1, 1, 1000);
    expect_transposed(1, 1000, 1);
    expect_transposed(1, 1, 1);
}

static void check_many(void) {
    expect_transposed(harness_between(2, 5), 32, 64);
    expect_transposed(100, harness_between(2, 4), harness_between(5, 7));
}

static void check_counts(void) {
    expect_coalesced(expect_transposed(1, 64, 128), 3);
    expect_coalesced(expect_transposed(7, 128, 64), 3);
}

const HarnessCheck harness_checks[] = {
    {"ragged", check_ragged},
    {"many", check_many},
    {"counts", check_counts},
    {NULL, NULL},
};
