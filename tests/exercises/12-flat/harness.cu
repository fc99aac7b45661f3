#include <stdio.h>

#include "counts.h"
#include "coverage.h"
#include "integers.h"
#include "traffic.h"

void count_levels(const unsigned short *pixels, int *counts, int n);

enum { LEVELS = 4096, COUNTED = 65536 };

static void expect_counts(const unsigned short *pixels, size_t n, const int *want,
                          const char *remark) {
    size_t bytes = n * sizeof(unsigned short);
    unsigned short *d_pixels = (unsigned short *)harness_upload(pixels, bytes);
    int *d_counts =
        (int *)harness_upload(harness_ints(LEVELS, 1000000, 2000000), LEVELS * sizeof(int));

    harness_case("n = %zu%s", n, remark);
    harness_begin_counting();
    count_levels(d_pixels, d_counts, (int)n);
    expect_link_bytes(0, "Leave the pixels on the device, and count them there.");
    int *got = (int *)harness_download(d_counts, LEVELS * sizeof(int));
    if (got[LEVELS - 1] >= 1000000)
        harness_fail("counts still has its old values in it. Clear all of it first.");
    expect_ints("counts", got, want, LEVELS);
    if (memcmp(harness_download(d_pixels, bytes), pixels, bytes) != 0)
        harness_fail("the pixels have changed.");
    expect_kernel_traffic(bytes, sizeof(int));
}

// One pixel in `speckle` differs from its stretch, in one bit. 0 means that none does.
static void expect_stretches(size_t n, size_t shortest, size_t longest, size_t speckle) {
    unsigned short *pixels = (unsigned short *)harness_alloc(n * sizeof *pixels, HARNESS_PAGEABLE);
    int *want = harness_ints(LEVELS, 0, 0);
    for (size_t i = 0, left = 0, level = 0, stretches = 0; i < n; i++, left--) {
        if (left == 0) {
            left = harness_between(shortest, longest);
            level = ++stretches == 1 ? LEVELS - 1
                    : stretches == 3 ? 0
                                     : harness_between(0, LEVELS - 1);
        }
        bool differs = speckle && harness_between(1, speckle) == 1;
        pixels[i] = (unsigned short)(differs ? level ^ 1 << harness_between(0, 11) : level);
        want[pixels[i]]++;
    }
    char remark[100];
    snprintf(remark, sizeof remark, ", in stretches of %zu to %zu%s", shortest, longest,
             speckle ? ", with a single other pixel here and there" : "");
    expect_counts(pixels, n, want, remark);
}

static void expect_one_level(size_t n) {
    const unsigned short level = 77;
    int *want = harness_ints(LEVELS, 0, 0);
    want[level] = (int)n;
    expect_counts((unsigned short *)harness_repeat(&level, sizeof level, n), n, want,
                  ", all of one level");
}

static void check_any_picture(void) {
    expect_stretches(harness_prime_between(270000, 280000), 1, 100, 0);
    expect_stretches(harness_prime_between(3000, 4000), 1, 1, 0);
    expect_stretches(1, 1, 1, 0);
    expect_stretches(20000, 600, 2000, 60);
    harness_run_unchecked(expect_one_level,
                          harness_size_for_long_loops(expect_one_level, 20000000));
    harness_reverse_order();
    expect_stretches(40000, 1, 100, 0);
}

static void check_collisions(void) {
    expect_stretches(COUNTED, 600, 2000, 0);
    expect_count_at_most(ATOMIC_COLLISIONS, 4, COUNTED, "pixels");
    expect_count_at_most(GLOBAL_ATOMICS, 4, COUNTED, "pixels");
}

static void check_sectors(void) {
    check_collisions();
    expect_count_at_most(LOAD_SECTORS, 5, COUNTED, "pixels");
}

const HarnessCheck harness_checks[] = {
    {"any-picture", check_any_picture},
    {"collisions", check_collisions},
    {"sectors", check_sectors},
    {NULL, NULL},
};
