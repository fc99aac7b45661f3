#include "layers.h"

void apply_rope(float *heads, const float *frequencies, const int *position, int tokens,
                int head_count, int head_size);

static void expect_rope(int tokens, int head_count, int head_size) {
    size_t pairs = head_size / 2, count = (size_t)tokens * head_count * head_size;
    float *heads = eighths_of(2, count), *want = harness_output(count, HARNESS_PAGEABLE);
    float *frequencies = harness_small_floats(pairs, HARNESS_PAGEABLE);
    int position = (int)harness_between(5000, 7000);
    for (size_t i = 0; i < count; i += 2) {
        size_t token = i / head_size / head_count;
        double angle = (double)(position + token) * frequencies[i / 2 % pairs];
        want[i] = heads[i] * cos(angle) - heads[i + 1] * sin(angle);
        want[i + 1] = heads[i] * sin(angle) + heads[i + 1] * cos(angle);
    }
    float *d_heads = (float *)harness_upload(heads, count * sizeof(float));
    const float *d_frequencies = (float *)harness_upload(frequencies, pairs * sizeof(float));
    const int *d_position = (int *)harness_upload(&position, sizeof position);
    harness_case("position = %d, tokens = %d, head_count = %d, head_size = %d", position, tokens,
                 head_count, head_size);
    harness_begin_counting();
    apply_rope(d_heads, d_frequencies, d_position, tokens, head_count, head_size);
    expect_result(d_heads, want, count, 0, 3e-3f);
}

static void check_first_token(void) {
    expect_rope(1, 9, 64);
    expect_rope(1, 1, 2);
}

static void check_batch(void) {
    expect_rope((int)harness_prime_between(20, 40), 3, 10);
    expect_rope(2, 64, 256);
    expect_rope(1000, 9, 62);
}

static void check_counts(void) {
    expect_rope(100, 9, 64);
    expect_count_at_most(STORE_SECTORS, 4.5, 100 * 9 * 64, "floats");
}

const HarnessCheck harness_checks[] = {
    {"first-token", check_first_token},
    {"batch", check_batch},
    {"counts", check_counts},
    {NULL, NULL},
};
