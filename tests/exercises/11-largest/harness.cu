#include <limits.h>

#include "coverage.h"
#include "integers.h"
#include "traffic.h"

void find_largest(const int *in, int *out, int n);

static void expect_element(const int *in, size_t n, size_t place) {
    size_t bytes = n * sizeof(int);
    int largest = in[place], old = largest == INT_MAX ? 0 : INT_MAX;
    int *d_in = (int *)harness_upload(in, bytes), *d_out = (int *)harness_upload(&old, sizeof old);

    harness_case("n = %zu", n);
    find_largest(d_in, d_out, (int)n);
    expect_link_bytes(16, "Leave the blocks' results on the device, and compare them there.");
    int got = *(int *)harness_download(d_out, sizeof got);
    const char *too_large = " No element is as large as your answer. Does a spare thread offer it, "
                            "or does *out start as it? Remember that cudaMemset sets bytes.";
    if (got != largest)
        harness_fail("*out is %d, but the largest element is in[%zu], which is %d.%s", got, place,
                     largest, got > largest ? too_large : "");
    expect_ints("in", (int *)harness_download(d_in, bytes), in, n);
    expect_kernel_traffic(bytes, sizeof got);
    expect_threads(n / 64);
}

// `largest` is at the index `place`, and all the others are a little smaller.
static void expect_largest(size_t n, size_t place, int largest) {
    int *in = harness_ints(n, 1, 1000);
    for (size_t i = 0; i < n; i++)
        in[i] = i == place ? largest : largest - in[i];
    expect_element(in, n, place);
}

static void expect_last_element(size_t n) {
    int one = 1, *in = (int *)harness_repeat(&one, sizeof one, n);
    in[n - 1] = 2;
    expect_element(in, n, n - 1);
}

// Odd and above 2^24, so that it does not survive a trip through a float.
static int large_int(void) {
    return (int)harness_between(1 << 25, 1 << 30) | 1;
}

static void check_ragged(void) {
    size_t n = harness_prime_between(230, 250);
    expect_largest(n, n - 1, large_int());
    expect_largest(33, harness_between(0, 31), large_int());
    expect_largest(1, 0, large_int());
}

// The first asks for more threads than one block can have.
static void check_many(void) {
    expect_largest(65536 + 256, harness_between(65536, 65536 + 255), large_int());
    expect_largest(2048, harness_between(256, 1791), large_int());
    expect_largest(2048, 0, large_int());
    expect_largest(2048, 2047, large_int());
    harness_run_unchecked(expect_last_element,
                          harness_size_for_many_blocks(expect_last_element, 9000000));
    harness_reverse_order();
    expect_largest(20000, 19999, large_int());
    expect_largest(20000, 0, large_int());
}

static void check_negative(void) {
    size_t n = harness_prime_between(2100, 2300);
    expect_largest(256, harness_between(0, 255), -large_int());
    expect_largest(n, n - 1, INT_MIN + 1000);
    expect_largest(1, 0, INT_MIN);
    int *extremes = harness_extreme_ints(n); // the difference of two of them overflows
    extremes[n / 2] = INT_MAX;
    expect_element(extremes, n, n / 2);
}

const HarnessCheck harness_checks[] = {
    {"ragged", check_ragged},
    {"many", check_many},
    {"negative", check_negative},
    {NULL, NULL},
};
