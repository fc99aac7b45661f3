#include "layers.h"

void attention(const half *q, const half *k, const half *v, float *out, int length, int window);

// `window` is the most keys that a query sees.
static void expect_attention(size_t length, size_t window) {
    require_card(AMPERE);
    size_t count = length * HEAD_SIZE;
    const float *q = queries_or_keys(length), *k = queries_or_keys(length),
                *v = eighths_of(1, count);
    float *want = harness_output(count, HARNESS_PAGEABLE), *d_out = device_output(count);
    for (size_t query = 0; query < length; query++) {
        size_t first = query < window ? 0 : query + 1 - window;
        attend(&want[query * HEAD_SIZE], &q[query * HEAD_SIZE], &k[first * HEAD_SIZE],
               &v[first * HEAD_SIZE], query + 1 - first);
    }
    const half *d_q = upload_as_halves(q, count), *d_k = upload_as_halves(k, count),
               *d_v = upload_as_halves(v, count);
    harness_case("length = %zu, window = %zu", length, window);
    harness_begin_counting();
    attention(d_q, d_k, d_v, d_out, (int)length, (int)window);
    expect_result(d_out, want, count, 0, 1e-3f);
}

static void check_wide(void) {
    expect_attention(32, 4096);
    expect_attention(96, 48);
}

static void check_narrow(void) {
    expect_attention(48, harness_between(3, 9));
    expect_attention(32, 1);
}

static void check_counts(void) {
    expect_attention(160, 32);
    expect_tensor_cores(2 * 128 * 32 * HEAD_SIZE, 2 * 160 * 64 * HEAD_SIZE);
}

const HarnessCheck harness_checks[] = {
    {"wide", check_wide},
    {"narrow", check_narrow},
    {"counts", check_counts},
    {NULL, NULL},
};
