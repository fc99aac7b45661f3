#include "layers.h"

void cross_entropy(const float *scores, const int *answers, float *out, int rows, int cols);

// The right answer's score is lower by `handicap`.
static void expect_losses(size_t rows, size_t cols, float handicap) {
    float *scores = eighths_of(4, rows * cols), *want = harness_output(rows, HARNESS_PAGEABLE);
    int *answers = (int *)harness_alloc(rows * sizeof(int), HARNESS_PAGEABLE);
    for (size_t row = 0; row < rows; row++) {
        float *own = &scores[row * cols];
        answers[row] = (int)harness_between(0, cols - 1);
        own[answers[row]] -= handicap;
        double sum = 0;
        for (size_t i = 0; i < cols; i++)
            sum += exp((double)(own[i] += row % 2 ? -150 : 100));
        want[row] = log(sum) - own[answers[row]];
    }
    const float *d_scores = (float *)harness_upload(scores, rows * cols * sizeof(float));
    const int *d_answers = (int *)harness_upload(answers, rows * sizeof(int));
    float *d_out = device_output(rows);
    harness_case("rows = %zu, cols = %zu%s", rows, cols, handicap ? ", unlikely answers" : "");
    harness_begin_counting();
    cross_entropy(d_scores, d_answers, d_out, (int)rows, (int)cols);
    expect_result(d_out, want, rows, 1e-5f, 1e-4f);
}

static void check_any_shape(void) {
    expect_losses(5, harness_prime_between(700, 900), 0);
    expect_losses(1, 1, 0);
    expect_losses(harness_prime_between(35, 45), 3, 0);
}

static void check_unlikely(void) {
    expect_losses(4, 500, 200);
}

static void check_counts(void) {
    harness_allow(HARNESS_ONE_BLOCK);
    expect_losses(2, 49152, 0);
    expect_count_at_most(LOAD_SECTORS, 4.5, 2 * 49152, "scores");
    expect_count_at_most(STORE_SECTORS, 0.1, 2 * 49152, "scores");
}

const HarnessCheck harness_checks[] = {
    {"any-shape", check_any_shape},
    {"unlikely", check_unlikely},
    {"counts", check_counts},
    {NULL, NULL},
};
