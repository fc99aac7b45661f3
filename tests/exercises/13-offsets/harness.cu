#include "counts.h"
#include "coverage.h"
#include "integers.h"
#include "traffic.h"

void find_offsets(const int *lengths, int *offsets, int n);

enum { MANY = 65536 };

static void expect_offsets_of(const int *lengths, size_t n) {
    size_t bytes = n * sizeof(int), offset_bytes = bytes + sizeof(int);
    int *want = harness_int_output(n + 1);
    int *d_lengths = (int *)harness_upload(lengths, bytes);
    int *d_offsets = (int *)harness_upload(want, offset_bytes);
    want[0] = 0;
    for (size_t i = 0; i < n; i++)
        want[i + 1] = want[i] + lengths[i];

    harness_case("n = %zu", n);
    harness_begin_counting();
    find_offsets(d_lengths, d_offsets, (int)n);
    expect_link_bytes(1024 + bytes / 16, "Leave the elements on the device, and scan them there.");
    expect_ints("offsets", (int *)harness_download(d_offsets, offset_bytes), want, n + 1);
    expect_ints("lengths", (int *)harness_download(d_lengths, bytes), lengths, n);
    expect_kernel_traffic(bytes, bytes);
    if (n >= MANY) expect_threads(2048);
}

static void expect_offsets(size_t n) {
    expect_offsets_of(harness_ints(n, 0, 1000), n);
}

static void expect_offsets_of_long_words(size_t n) {
    expect_offsets_of(harness_ints(n, 999, 1000), n);
}

static void check_one_tile(void) {
    expect_offsets(4);
    expect_offsets(harness_prime_between(100, 240));
    expect_offsets(1);
}

static void check_any_size(void) {
    expect_offsets(harness_prime_between(600, 900));
    expect_offsets(1024);
    expect_offsets(harness_prime_between(66000, 68000));
    int *mostly_empty = harness_ints(5000, 0, 0); // a sum of 0 must not mean "not ready yet"
    mostly_empty[4500] = 7;
    expect_offsets_of(mostly_empty, 5000);
    harness_run_unchecked(expect_offsets_of_long_words, 100000);
    harness_reverse_order();
    expect_offsets(harness_prime_between(8500, 9000));
}

static void check_counts(void) {
    expect_offsets(MANY);
    expect_count_at_most(GLOBAL_ATOMICS, 1, MANY, "words");
    expect_count_at_most(STORE_SECTORS, 6, MANY, "words");
    expect_count_at_most(LOAD_SECTORS, 11, MANY, "words");
}

const HarnessCheck harness_checks[] = {
    {"one-tile", check_one_tile},
    {"any-size", check_any_size},
    {"counts", check_counts},
    {NULL, NULL},
};
