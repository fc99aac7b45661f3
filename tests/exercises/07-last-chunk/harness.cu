#include <limits.h>

#include "coverage.h"
#include "integers.h"
#include "traffic.h"

size_t count_above(const int *values, size_t n, int limit, size_t chunk);

enum { SPARE_BYTES = 4096, COPIES = 16 };

static void expect_count_of(const int *values, size_t n, int limit, size_t chunk) {
    size_t want = 0, got[COPIES];
    for (size_t i = 0; i < n; i++)
        want += values[i] > limit;

    harness_limit_device_memory(chunk * sizeof(int) + SPARE_BYTES);
    harness_case("n = %zu, chunk = %zu and limit = %d", n, chunk, limit);
    harness_watch_arrays(values, n * sizeof(int), got, sizeof got);
    got[0] = count_above(values, n, limit, chunk);
    for (size_t i = 1; i < COPIES; i++) // an output long enough to be watched
        got[i] = got[0] * i;
    harness_stop_watching();
    if (got[0] != want)
        harness_fail("you counted %zu, but %zu values are above the limit. %s", got[0], want,
                     got[0] > want
                         ? "Does the kernel see what an earlier chunk left in the buffer?"
                         : "Does every chunk reach the kernel, and does its count survive?");
    expect_kernel_traffic(n * sizeof(int), 0);
    expect_kernels_did_the_work();
#ifdef __CUSIM__
    if (harness_traced_bytes(CUSIM_DOWNLOAD) > (n + chunk) / 2)
        harness_fail("%zu bytes came down, so the host does the counting. Keep it on the device, "
                     "and download the total.",
                     harness_traced_bytes(CUSIM_DOWNLOAD));
#endif
}

// The limits lie on both sides of zero, so that padding a chunk with zeros is not enough.
static void expect_count(size_t n, size_t chunk) {
    static int sign = 1;
    sign = -sign;
    expect_count_of(harness_ints(n, -40, 40), n, sign * (int)harness_between(5, 15), chunk);
}

static void count_in_large_chunks(void *zeros, size_t n) {
    count_above((int *)zeros, n, 0, 1 << 26);
}

static void count_zeros(size_t n) {
    count_above((int *)harness_zeros(n * sizeof(int)), n, 0, n);
}

static void check_whole_chunks(void) {
    size_t chunk = harness_prime_between(2000, 5000);
    expect_count(chunk, chunk);
    expect_count(harness_between(3, 6) * chunk, chunk);

    expect_count_of(harness_ints(70000, 1, 1), 70000, 0, 70000); // too many for 16 bits
    expect_threads(32);
    size_t n = harness_between(5000000, 6000000);
    harness_limit_device_memory(2 * n * sizeof(int));
    harness_case("n = chunk = %zu", n);
    expect_grid_covers(count_zeros, n, n * sizeof(int));
}

static void check_short_last(void) {
    expect_count(3 * 4096 + 1, 4096);
    expect_count(harness_prime_between(20000, 20500), 3000);
    expect_count_of(harness_extreme_ints(2500), 2500, INT_MIN, 1000);
    expect_count_of(harness_extreme_ints(2500), 2500, INT_MAX - 1, 1000);
    harness_reverse_order();
    expect_count(9000, 5000);
    expect_chunks_cover(count_in_large_chunks, 1);
}

static void check_one_short_chunk(void) {
    expect_count(harness_between(300, 900), 4096);
}

const HarnessCheck harness_checks[] = {{"whole-chunks", check_whole_chunks},
                                       {"short-last", check_short_last},
                                       {"one-short-chunk", check_one_short_chunk},
                                       {NULL, NULL}};
