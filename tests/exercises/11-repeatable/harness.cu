#include <math.h>

#include "counts.h"
#include "coverage.h"
#include "traffic.h"

void repeatable_sum(const float *in, float *out, float *scratch, int n);

static void expect_sum(const float *in, size_t n) {
    size_t bytes = n * sizeof(float);
    double want = 0;
    for (size_t i = 0; i < n; i++)
        want += in[i];
    const float *unwritten = harness_output(n, HARNESS_PAGEABLE);
    float *d_in = (float *)harness_upload(in, bytes);
    float *d_scratch = (float *)harness_upload(unwritten, bytes);
    float *d_out = (float *)harness_upload(unwritten, sizeof(float));

    harness_case("n = %zu, in[0] = %.9g", n, in[0]);
    harness_begin_counting();
    repeatable_sum(d_in, d_out, d_scratch, (int)n);
    expect_link_bytes(16, "Leave the blocks' sums on the device, and add them there.");
    float got = *(float *)harness_download(d_out, sizeof got);
    if (isnan(got)) harness_fail("*out is NaN. It and scratch hold NaN until you write to them.");
    if (fabs(got - want) > 1e-5 * want)
        harness_fail("*out is %.9g, and it should be within %.3g of %.9g.", got, 1e-5 * want, want);
    expect_floats("in", (float *)harness_download(d_in, bytes), in, n, 0);
    expect_kernel_traffic(bytes, sizeof got);
    expect_threads(n / 64);
}

static void expect_sum_of_ones(size_t n) {
    const float one = 1;
    expect_sum((float *)harness_repeat(&one, sizeof one, n), n);
}

// The first leaves more than 256 sums of 256. Even there the tolerance is about one element.
static void check_any_size(void) {
    const size_t sizes[] = {harness_prime_between(65600, 66000), 1031, 33, 1};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++)
        expect_sum(harness_floats(sizes[k], HARNESS_PAGEABLE), sizes[k]);
    harness_run_unchecked(expect_sum_of_ones,
                          harness_size_for_many_blocks(expect_sum_of_ones, 9000000));
    harness_reverse_order();
    expect_sum(harness_floats(20000, HARNESS_PAGEABLE), 20000);
}

// A float of 2^25 loses each of the others if they are added to it one by one.
static void check_accurate(void) {
    size_t n = harness_prime_between(4100, 5000);
    float *in = harness_floats(n, HARNESS_PAGEABLE);
    in[0] = 1 << 25;
    expect_sum(in, n);
}

static void check_no_atomics(void) {
    size_t n = 8192;
    expect_sum(harness_floats(n, HARNESS_PAGEABLE), n);
    expect_count_at_most(GLOBAL_ATOMICS, 0, n, "elements");
    expect_count_at_most(SHARED_ATOMICS, 0, n, "elements");
    expect_count_at_most(LOAD_SECTORS, 5, n, "elements");
}

const HarnessCheck harness_checks[] = {
    {"any-size", check_any_size},
    {"accurate", check_accurate},
    {"no-atomics", check_no_atomics},
    {NULL, NULL},
};
