#include <math.h>

#include "counts.h"
#include "traffic.h"

void split_records(const float *in, float *out, int n, int fields);

// Returns the number of floats.
static size_t expect_split(size_t n, size_t fields) {
    size_t count = n * fields, bytes = count * sizeof(float);
    float *in = harness_signed_floats(count, 1e38f, HARNESS_PAGEABLE);
    float *want = harness_output(count, HARNESS_PAGEABLE);
    float *d_in = (float *)harness_upload(in, bytes), *d_out = (float *)harness_upload(want, bytes);
    for (size_t i = 0; i < count; i++)
        want[i] = in[i % n * fields + i / n];

    harness_case("n = %zu, fields = %zu", n, fields);
    harness_begin_counting();
    split_records(d_in, d_out, (int)n, (int)fields);
    expect_link_bytes(1024, "Leave the records on the device, and split them there.");
    expect_floats("out", (float *)harness_download(d_out, bytes), want, count, 0);
    expect_kernel_traffic(bytes, bytes);
    return count;
}

static void check_any_size(void) {
    expect_split(2, 3);
    for (size_t fields = 2; fields <= 16; fields++)
        expect_split(harness_prime_between(260, 600), fields);
    expect_split(1, 16);
    expect_split(harness_prime_between(99000, 100000), 2);
}

static void check_sectors(void) {
    for (size_t fields = 2; fields <= 16; fields++)
        expect_coalesced(expect_split(1024, fields), INFINITY);
}

static void check_banks(void) {
    for (size_t fields = 2; fields <= 16; fields++)
        expect_coalesced(expect_split(1024, fields), 4);
}

const HarnessCheck harness_checks[] = {
    {"any-size", check_any_size},
    {"sectors", check_sectors},
    {"banks", check_banks},
    {NULL, NULL},
};
