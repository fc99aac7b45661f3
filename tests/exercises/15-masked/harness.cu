#include "layers.h"

void masked_softmax(const float *in, const bool *is_visible, float *out, int rows, int cols);

// With `is_masked`, each row hides its start, and a quarter of its other scores.
static void expect_softmax(size_t rows, size_t cols, bool is_masked) {
    size_t count = rows * cols;
    float *in = eighths_of(4, count), *want = harness_output(count, HARNESS_PAGEABLE);
    bool *is_visible = (bool *)harness_alloc(count, HARNESS_PAGEABLE);
    for (size_t row = 0; row < rows; row++) {
        size_t first = row * cols, chosen = first + harness_between(0, cols - 1);
        double sum = 0;
        for (size_t i = first; i < first + cols; i++) {
            is_visible[i] = !is_masked || i == chosen || (i > chosen && harness_between(0, 3) > 0);
            in[i] += !is_visible[i] ? 500 : row % 2 ? -150 : 100;
            sum += is_visible[i] ? exp((double)in[i]) : 0;
        }
        for (size_t i = first; i < first + cols; i++)
            want[i] = is_visible[i] ? exp((double)in[i]) / sum : 0;
    }
    const float *d_in = (float *)harness_upload(in, count * sizeof(float));
    const bool *d_is_visible = (bool *)harness_upload(is_visible, count);
    float *d_out = device_output(count);
    harness_case("rows = %zu, cols = %zu%s", rows, cols, is_masked ? ", with masks" : "");
    harness_begin_counting();
    masked_softmax(d_in, d_is_visible, d_out, (int)rows, (int)cols);
    expect_result(d_out, want, count, 1e-4f, 0);
}

static void check_short_rows(void) {
    expect_softmax(4, 256, false);
}

static void check_long_rows(void) {
    expect_softmax(4, harness_prime_between(1100, 1300), false);
    expect_count_at_most(LOAD_SECTORS, 13, 4 * 1300, "elements");
}

static void check_masks(void) {
    expect_softmax(6, harness_prime_between(700, 900), true);
    expect_softmax(9, 5, true);
    expect_softmax(1, 1, true);
}

const HarnessCheck harness_checks[] = {
    {"short-rows", check_short_rows},
    {"long-rows", check_long_rows},
    {"masks", check_masks},
    {NULL, NULL},
};
