// Project 10: every filter is right, and the counts fall as the chapter says.
#include <math.h>

#include "ladders.h"

TestSuite(project10, .timeout = 600);

// A float sum of 25 products below 1 is within 25 * 25 * 2^-23 of the exact one.
static bool is_filtered(const char *folder) {
    SavedArray in = load_array(folder, "in", "<f4"), out = load_array(folder, "out", "<f4");
    SavedArray weights = load_array(folder, "weights", "<f4");
    cr_assert(out.rows == in.rows && out.cols == in.cols && weights.rows == 5 && weights.cols == 5);
    const float *from = in.data, *to = out.data, *w = weights.data;
    cr_assert(w[1] != w[5] && w[1] != w[3] && w[1] != w[21] && w[1] != w[23],
              "symmetric weights hide a wrong index");

    long rows = (long)in.rows, cols = (long)in.cols;
    for (long pixel = 0; pixel < rows * cols; pixel++) {
        double sum = 0;
        for (long k = 0; k < 25; k++) {
            long row = pixel / cols + k / 5 - 2, col = pixel % cols + k % 5 - 2;
            if (row >= 0 && row < rows && col >= 0 && col < cols)
                sum += (double)w[k] * from[row * cols + col];
        }
        if (!(fabs(to[pixel] - sum) <= 7.5e-5)) return false;
    }
    return true;
}

Test(project10, every_version_is_right_at_every_shape) {
    assert_versions_are_right("project10", "1 2x3 1x257 131x1 13x253 96x504 67x509", is_filtered);
}

Test(project10, a_picture_may_be_taller_than_a_grid) {
    assert_versions_are_right("project10", "2100001x1", is_filtered);
}

Test(project10, ragged_edges_are_clean_under_the_checker) {
    checked_run("project10", "1");
    checked_run("project10", "37x253");
}

static void assert_count(const char *table, const char *version, const char *heading, double want) {
    double count = count_in(table, version, heading);
    cr_assert(count <= want + 0.01 && count >= 0.9 * want, "%s has %g %s", version, count, heading);
}

// Windows that hang over the edge save a few loads, so a count may be a little below the chapter's.
Test(project10, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project10", "96x252");
    assert_count(table, "(a copy)", "load requests", 1);
    assert_count(table, "naive", "load requests", 50 * 256 / 252.0);
    assert_count(table, "constant", "load requests", 25 * 256 / 252.0);
    assert_count(table, "tiled", "load requests", 1.75 * 256 / 252);
    assert_count(table, "tiled", "shared wavefronts", (25 + 1.75) * 256 / 252);
    assert_count(table, "coarsened", "shared wavefronts", (10 + 1.28) * 256 / 252);
    assert_count(table, "tuned", "shared wavefronts", (80 + 16) / 12.0 * 256 / 252);
    assert_contains(table, "* tuned: counts cannot see");
}

Test(project10, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught("docs/projects/10-filter/5-tuned.cuh", "rows - top + RADIUS",
                           "rows - top + 1", "37x253 --version tuned", is_filtered);
}
