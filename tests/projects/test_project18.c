// Project 18: every version of attention is right, and only the first stores its scores.
#include <math.h>

#include "ladders.h"

TestSuite(project18, .timeout = 600);

// A double reaches e^709, so this reference needs no maximum.
static bool is_attention(const char *folder) {
    SavedArray q = load_array(folder, "q", "<f2"), k = load_array(folder, "k", "<f2");
    SavedArray v = load_array(folder, "v", "<f2"), out = load_array(folder, "out", "<f2");
    cr_assert(out.count == q.count && out.rows == q.rows && out.cols == q.cols);
    size_t size = q.cols;
    for (size_t query = 0; query < q.count / size; query++) {
        double sum = 0, mixed[128] = {0};
        for (size_t key = query - query % q.rows; key <= query; key++) {
            double dot = 0;
            for (size_t i = 0; i < size; i++)
                dot += half_at(q, query * size + i) * half_at(k, key * size + i);
            double weight = exp(dot / sqrt(size));
            sum += weight;
            for (size_t i = 0; i < size; i++)
                mixed[i] += weight * half_at(v, key * size + i);
        }
        cr_assert(query > 0 || sum > 3.5e38, "the scores must overflow a plain expf");
        for (size_t i = 0; i < size; i++)
            if (!(fabs(half_at(out, query * size + i) - mixed[i] / sum) <= 1.5e-3)) return false;
    }
    return true;
}

Test(project18, every_version_is_right_at_every_shape) {
    assert_versions_are_right("project18", "1x1x64 11x37x128 2x200x64 1x131x128", is_attention);
}

Test(project18, the_ring_may_wrap_around) {
    if (on_gpu()) assert_versions_are_right("project18", "1x700x64 1x700x128", is_attention);
    checked_run("project18", "1x400x64 --version tuned");
}

Test(project18, ragged_edges_are_clean_under_the_checker) {
    checked_run("project18", "2x19x128");
}

Test(project18, other_sizes_of_head_are_refused) {
    CommandResult result = run_command("build/check/project18 2x10x96");
    assert_status(result, 2);
    assert_contains(result.err, "must be 64 or 128");
}

Test(project18, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project18", "1x128x64");
    cr_assert_gt(count_in(table, "naive", "store sectors"),
                 4 * count_in(table, "fused", "store sectors"));
    cr_assert_gt(count_in(table, "fused", "shared wavefronts"),
                 10 * count_in(table, "mma", "shared wavefronts"));
    cr_assert_gt(count_in(table, "mma", "matrix operations"),
                 4 * count_in(table, "hopper", "matrix operations"));
    cr_assert_eq(count_in(table, "tuned", "load sectors"), 0);
}

Test(project18, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught(
        "docs/projects/18-attention/6-tuned.cuh", "mask(scores, query, step * RING_KEYS);",
        "mask(scores, query + 1, step * RING_KEYS);", "1x140x64 --version tuned", is_attention);
}

Test(project18, the_inputs_need_the_rescaling) {
    assert_fault_is_caught("docs/projects/18-attention/rows.cuh", "rows.rescale[1] == 1", "true",
                           "1x192x64 --version tuned", is_attention);
}
