#include <limits.h>

#include "counts.h"
#include "coverage.h"
#include "integers.h"
#include "traffic.h"

int split(const int *in, int *out, int n, int pivot);

enum { MANY = 65536, RANGE = 1000 };

static void expect_split_of(int *in, size_t n, int pivot) {
    size_t bytes = n * sizeof(int), small = 0;
    int *want = harness_int_output(n);
    if (n > 2) in[n / 3] = pivot; // it belongs to the second group
    int *d_in = (int *)harness_upload(in, bytes), *d_out = (int *)harness_upload(want, bytes);
    for (size_t i = 0; i < n; i++)
        if (in[i] < pivot) want[small++] = in[i];
    for (size_t i = 0, next = small; i < n; i++)
        if (in[i] >= pivot) want[next++] = in[i];

    harness_case("n = %zu, pivot = %d", n, pivot);
    harness_begin_counting();
    int returned = split(d_in, d_out, (int)n, pivot);
    expect_link_bytes(1024 + bytes / 16, "Leave the elements on the device, and scan them there.");
    expect_ints("out", (int *)harness_download(d_out, bytes), want, n);
    expect_ints("in", (int *)harness_download(d_in, bytes), in, n);
    if (returned != (int)small)
        harness_fail("split returned %d, but %zu elements are less than pivot.", returned, small);
    expect_kernel_traffic(bytes, bytes);
    if (n >= MANY) expect_threads(2048);
}

static void expect_split(size_t n, int pivot) {
    expect_split_of(harness_ints(n, -RANGE, RANGE), n, pivot);
}

static void expect_nearly_all_small(size_t n) {
    expect_split(n, RANGE);
}

static void check_one_tile(void) {
    expect_split(harness_prime_between(100, 240), 300);
    expect_split(256, -RANGE);
    expect_split(2, RANGE + 1);
    expect_split(1, 0);
}

static void check_any_size(void) {
    expect_split(harness_prime_between(600, 900), -300);
    expect_split(harness_prime_between(66000, 68000), 500);
    const int pivots[] = {INT_MIN, -1, INT_MAX};
    for (int pivot : pivots)
        expect_split_of(harness_extreme_ints(1500), 1500, pivot);
    harness_run_unchecked(expect_nearly_all_small, 100000);
    harness_reverse_order();
    harness_advise("out-of-bounds", "Usual cause: places that atomicAdd hands out. It counts the "
                                    "blocks that came earlier, and not the tiles before this one.");
    expect_split(harness_prime_between(8500, 9000), 0);
}

static void check_counts(void) {
    expect_split(MANY, 0);
    expect_count_at_most(GLOBAL_ATOMICS, 1, MANY, "elements");
    expect_count_at_most(STORE_SECTORS, 8, MANY, "elements");
    expect_count_at_most(LOAD_SECTORS, 12, MANY, "elements");
}

const HarnessCheck harness_checks[] = {
    {"one-tile", check_one_tile},
    {"any-size", check_any_size},
    {"counts", check_counts},
    {NULL, NULL},
};
