// Project 15: every softmax is right, and each version reads its rows as often as the chapter says.
#include <math.h>

#include "ladders.h"

TestSuite(project15, .timeout = 600);

// A double reaches e^709, so this reference needs no maximum.
static bool is_softmax(const char *folder) {
    SavedArray in = load_array(folder, "in", "<f4"), out = load_array(folder, "out", "<f4");
    cr_assert(out.rows == in.rows && out.cols == in.cols);
    const float *scores = in.data, *got = out.data;
    for (size_t first = 0; first < in.count; first += in.cols) {
        double sum = 0;
        for (size_t i = first; i < first + in.cols; i++)
            sum += exp((double)scores[i]);
        for (size_t i = first; i < first + in.cols; i++)
            if (!(fabs(got[i] - exp((double)scores[i]) / sum) <=
                  1e-5 * exp((double)scores[i]) / sum + 1e-40))
                return false;
    }
    return true;
}

Test(project15, every_version_is_right_at_every_shape) {
    assert_versions_are_right(
        "project15", "1 131x1 7x129 6x4097 5x12001 5x32768 3x32769 5x49999 1x140000", is_softmax);
}

Test(project15, the_inputs_overflow_and_underflow_and_are_masked) {
    SavedArray in =
        load_array(run_and_save("build/check/project15 6x100 --version naive"), "in", "<f4");
    size_t large = 0, small = 0, masked = 0;
    for (const float *score = in.data; score < (const float *)in.data + in.count; score++)
        large += *score > 89, small += *score < -104 && !isinf(*score),
            masked += isinf(*score) != 0;
    cr_assert(large && small && masked);
}

Test(project15, ragged_rows_are_clean_under_the_checker) {
    checked_run("project15", "5x301");
    checked_run("project15", "1x32771 --version split");
    checked_run("project15", "3x32771 --version tuned");
}

Test(project15, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project15", "32x1024");
    cr_assert_eq(count_in(table, "naive", "load sectors"), 3 * 32);
    cr_assert_eq(count_in(table, "block", "load sectors"), 3 * 4);
    cr_assert_eq(count_in(table, "online", "load sectors"), 2 * 4);
    cr_assert_eq(count_in(table, "shared", "load sectors"), 4);
    cr_assert_eq(count_in(table, "registers", "load sectors"), 4);
    cr_assert_lt(count_in(table, "registers", "shared requests"),
                 count_in(table, "shared", "shared requests") / 4);
}

Test(project15, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught("docs/projects/15-softmax/7-tuned.cuh", "part.row * parts_of(cols) + i",
                           "i", "5x40000 --version tuned", is_softmax);
}
