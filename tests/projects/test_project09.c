// Project 09: every transpose is right, and the counts fall as the chapter says.
#include "ladders.h"

TestSuite(project09, .timeout = 600);

static bool is_transposed(const char *folder) {
    SavedArray in = load_array(folder, "in", "<f4"), out = load_array(folder, "out", "<f4");
    cr_assert(out.rows == in.cols && out.cols == in.rows);
    const float *from = in.data, *to = out.data;
    cr_assert(in.count == 1 || from[0] != from[in.count - 1], "equal inputs hide a wrong index");
    for (size_t i = 0; i < in.count; i++)
        if (to[i % in.cols * in.rows + i / in.cols] != from[i]) return false;
    return true;
}

Test(project09, every_version_is_right_at_every_shape) {
    assert_versions_are_right("project09", "1 1x131 131x1 31x33 128x64 257x131", is_transposed);
}

Test(project09, a_matrix_may_be_taller_than_a_grid) {
    assert_versions_are_right("project09", "2100001x1", is_transposed);
}

Test(project09, ragged_edges_are_clean_under_the_checker) {
    checked_run("project09", "131x67");
}

Test(project09, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project09", "128x192");
    cr_assert_eq(count_in(table, "(a copy)", "store sectors"), 4);
    cr_assert_eq(count_in(table, "naive", "load sectors"), 4);
    cr_assert_eq(count_in(table, "naive", "store sectors"), 32);
    cr_assert_eq(count_in(table, "tiled", "store sectors"), 4);
    cr_assert_eq(count_in(table, "tiled", "shared wavefronts"), 1 + 32);
    cr_assert_eq(count_in(table, "padded", "shared wavefronts"), 1 + 1);
    cr_assert_eq(count_in(table, "tuned", "store sectors"), 4);
    cr_assert_eq(count_in(table, "tuned", "shared wavefronts"), 1 + 1);
    assert_contains(table, "* tuned: counts cannot see");
    assert_lacks(table, "usec");
}

Test(project09, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught("docs/projects/09-transpose/4-tuned.cuh", "c + i < width) out",
                           "c + i < width - 1) out", "131x67", is_transposed);
}
