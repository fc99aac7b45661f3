#include "layers.h"

void attend_to_cache(const half *q, const half *k, const half *v, float *out, int heads,
                     int length);

static void expect_attention(size_t heads, size_t length) {
    size_t cached = heads * length * HEAD_SIZE, count = heads * HEAD_SIZE;
    const float *q = queries_or_keys(heads), *k = queries_or_keys(heads * length),
                *v = eighths_of(1, cached);
    float *want = harness_output(count, HARNESS_PAGEABLE), *d_out = device_output(count);
    for (size_t i = 0; i < count; i += HEAD_SIZE)
        attend(&want[i], &q[i], &k[i * length], &v[i * length], length);
    const half *d_q = upload_as_halves(q, count), *d_k = upload_as_halves(k, cached),
               *d_v = upload_as_halves(v, cached);
    harness_case("heads = %zu, length = %zu", heads, length);
    harness_begin_counting();
    attend_to_cache(d_q, d_k, d_v, d_out, (int)heads, (int)length);
    expect_result(d_out, want, count, 0, 2e-4f);
}

static void check_any_length(void) {
    expect_attention(1, harness_prime_between(260, 300));
    expect_attention(1, 1);
}

static void check_heads(void) {
    expect_attention(9, harness_prime_between(35, 45));
}

static void check_counts(void) {
    const size_t halves = 2 * 4 * 128 * HEAD_SIZE;
    expect_attention(4, 128);
    expect_count_at_most(LOAD_SECTORS, 2.5, halves, "halves of k and v");
    expect_count_at_most(STORE_SECTORS, 0.1, halves, "halves of k and v");
}

const HarnessCheck harness_checks[] = {
    {"any-length", check_any_length},
    {"heads", check_heads},
    {"counts", check_counts},
    {NULL, NULL},
};
