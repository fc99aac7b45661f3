#include <math.h>

#include "coverage.h"
#include "integers.h"
#include "traffic.h"

void count_in_bins(const float *values, int *counts, int n, int bins);

static void expect_counts(const float *values, size_t n, const int *want, size_t bins,
                          const char *remark) {
    size_t bytes = n * sizeof(float), count_bytes = bins * sizeof(int);
    float *d_values = (float *)harness_upload(values, bytes);
    int *d_counts = (int *)harness_upload(harness_int_output(bins), count_bytes);

    harness_case("n = %zu, bins = %zu%s", n, bins, remark);
    count_in_bins(d_values, d_counts, (int)n, (int)bins);
    expect_link_bytes(0, "Leave the values on the device, and count them there.");
    expect_ints("counts", (int *)harness_download(d_counts, count_bytes), want, bins);
    expect_floats("values", (float *)harness_download(d_values, bytes), values, n, 0);
    expect_kernel_traffic(bytes, sizeof(int));
}

// Away from the borders, every way of rounding finds the same bin.
static void expect_binned(size_t n, size_t bins) {
    float *values = harness_output(n, HARNESS_PAGEABLE);
    int *want = harness_ints(bins, 0, 0);
    for (size_t i = 0; i < n; i++) {
        size_t bin = harness_between(0, bins - 1);
        values[i] = ((float)bin + (float)harness_between(1, 7) / 8) / (float)bins;
        want[bin]++;
    }
    expect_counts(values, n, want, bins, "");
}

// `bins` is a power of two, so the borders are exact. Every third value is just below one.
static void expect_borders(size_t n, size_t bins) {
    float *values = harness_output(n, HARNESS_PAGEABLE);
    int *want = harness_ints(bins, 0, 0);
    for (size_t i = 0; i < n; i++) {
        size_t border = harness_between(0, bins), below = i % 3 == 1 && border > 0;
        if (i == 0) border = bins;
        values[i] = (float)border / (float)bins;
        if (below) values[i] = nextafterf(values[i], 0);
        want[min(border - below, bins - 1)]++;
    }
    expect_counts(values, n, want, bins, ", with values on the borders and just below them");
}

static void expect_one_full_bin(size_t n) {
    const float value = 0.9f;
    const int want[] = {0, 0, (int)n};
    expect_counts((float *)harness_repeat(&value, sizeof value, n), n, want, 3, ", all equal");
}

static void check_few_bins(void) {
    expect_binned(harness_prime_between(51000, 53000), 100);
    expect_binned(1, 1);
    harness_run_unchecked(expect_one_full_bin,
                          harness_size_for_long_loops(expect_one_full_bin, 12000000));
    harness_reverse_order();
    expect_binned(20000, 100);
}

static void check_many_bins(void) {
    expect_binned(harness_prime_between(9000, 10000), harness_prime_between(600, 1000));
    expect_binned(5000, 1024);
}

static void check_borders(void) {
    expect_borders(5000, 64);
    expect_borders(5000, 1024);
}

const HarnessCheck harness_checks[] = {
    {"few-bins", check_few_bins},
    {"many-bins", check_many_bins},
    {"borders", check_borders},
    {NULL, NULL},
};
