#include "counts.h"
#include "coverage.h"
#include "traffic.h"

void dot_product(const float *a, const float *b, float *out, int n);

enum { COUNTED = 16384 };

// From `least` to 15, so that 70,000 products add up to less than 2^24.
static float *whole_floats(size_t n, int least) {
    float *values = harness_output(n, HARNESS_PAGEABLE);
    for (size_t i = 0; i < n; i++)
        values[i] = (float)(least + (int)harness_between(0, 15 - least));
    return values;
}

static void expect_result(const float *a, const float *b, size_t n, float want) {
    size_t bytes = n * sizeof(float);
    float old = 1000;
    float *d_a = (float *)harness_upload(a, bytes), *d_b = (float *)harness_upload(b, bytes);
    float *d_out = (float *)harness_upload(&old, sizeof old);

    harness_case("n = %zu", n);
    harness_begin_counting();
    dot_product(d_a, d_b, d_out, (int)n);
    expect_link_bytes(16, "Leave the blocks' sums on the device, and add them there.");
    float got = *(float *)harness_download(d_out, sizeof got);
    if (got == old + want)
        harness_fail("*out is %g too large, which is what it held before. Clear it first.", old);
    if (got != want) harness_fail("*out is %.9g, and it should be %.9g.", got, want);
    expect_floats("a", (float *)harness_download(d_a, bytes), a, n, 0);
    expect_floats("b", (float *)harness_download(d_b, bytes), b, n, 0);
    expect_kernel_traffic(2 * bytes, sizeof got);
    expect_threads(n / 64);
}

static void expect_dot_product(size_t n, int least) {
    float *a = whole_floats(n, least), *b = whole_floats(n, 1), want = 0;
    for (size_t i = 0; i < n; i++)
        want += a[i] * b[i];
    expect_result(a, b, n, want);
}

static void expect_product_of_ones(size_t n) {
    const float one = 1, *ones = (float *)harness_repeat(&one, sizeof one, n);
    expect_result(ones, ones, n, (float)n);
}

// The first asks for more threads than one block can have.
static void check_any_size(void) {
    expect_dot_product(harness_prime_between(65600, 66000), 1);
    expect_dot_product(33, 1);
    expect_dot_product(1, 1);
    expect_dot_product(3000, -15);
    harness_run_unchecked(expect_product_of_ones,
                          harness_size_for_many_blocks(expect_product_of_ones, 9000000));
    harness_reverse_order();
    expect_dot_product(harness_prime_between(20000, 21000), 1);
}

static void check_atomics(void) {
    expect_dot_product(COUNTED, 1);
    expect_count_at_most(GLOBAL_ATOMICS, 0.25, COUNTED, "elements");
    expect_count_at_most(LOAD_SECTORS, 10, COUNTED, "elements");
}

// An atomic per element needs no shared memory, so these points need the others too.
static void check_shared(void) {
    check_atomics();
    expect_count_at_most(SHARED_ATOMICS, 1, COUNTED, "elements");
    expect_count_at_most(SHARED_REQUESTS, 2, COUNTED, "elements");
}

const HarnessCheck harness_checks[] = {
    {"any-size", check_any_size},
    {"atomics", check_atomics},
    {"shared", check_shared},
    {NULL, NULL},
};
