#include "layers.h"

void attention(const half *q, const half *k, const half *v, float *out, int length);

static void expect_attention(size_t length) {
    size_t count = length * HEAD_SIZE;
    const float *q = queries_or_keys(length), *k = queries_or_keys(length),
                *v = eighths_of(1, count);
    float *want = harness_output(count, HARNESS_PAGEABLE), *d_out = device_output(count);
    for (size_t query = 0; query < length; query++)
        attend(&want[query * HEAD_SIZE], &q[query * HEAD_SIZE], k, v, query + 1);
    const half *d_q = upload_as_halves(q, count), *d_k = upload_as_halves(k, count),
               *d_v = upload_as_halves(v, count);
    harness_case("length = %zu", length);
    harness_begin_counting();
    attention(d_q, d_k, d_v, d_out, (int)length);
    expect_result(d_out, want, count, 0, 2e-4f);
}

static void check_one_tile(void) {
    expect_attention(harness_prime_between(17, 29));
    expect_attention(1);
}

static void check_many_tiles(void) {
    expect_attention(harness_prime_between(67, 75));
}

static void check_counts(void) {
    expect_attention(48);
    expect_count_at_most(STORE_SECTORS, 4.5, 48 * HEAD_SIZE, "outputs");
}

const HarnessCheck harness_checks[] = {
    {"one-tile", check_one_tile},
    {"many-tiles", check_many_tiles},
    {"counts", check_counts},
    {NULL, NULL},
};
