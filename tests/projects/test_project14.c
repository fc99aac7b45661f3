// Project 14: every product is exact, the counts fall as the chapter says, and the check is sharp.
#include <math.h>

#include "ladders.h"

TestSuite(project14, .timeout = 600);

#define REGISTERS "docs/projects/14-matmul/4-registers.cuh"

// The plain triple loop, in double. A float must equal it, since no sum of the inputs is rounded.
static bool is_product(const char *folder) {
    SavedArray a = load_array(folder, "a", "<f4"), b = load_array(folder, "b", "<f4");
    SavedArray out = load_array(folder, "out", "<f4");
    cr_assert(a.cols == b.rows && out.rows == a.rows && out.cols == b.cols);
    const float *left = a.data, *right = b.data, *got = out.data;
    for (size_t at = 0; at < out.count; at++) {
        double sum = 0;
        for (size_t i = 0; i < a.cols; i++)
            sum += (double)left[at / out.cols * a.cols + i] * right[i * b.cols + at % out.cols];
        if (got[at] != sum) return false;
    }
    return true;
}

// Versions 5 to 9 use vectorized loads at 130x20x132 and 1x4x4, and single floats at the others.
Test(project14, every_version_is_right_at_every_shape) {
    assert_versions_are_right("project14", "1 1x4x4 1x521x1 131x1x3 3x8x131 131x37x133 130x20x132",
                              is_product);
}

// These take each of its kernels and tiles, with and without slices of k.
Test(project14, the_last_version_is_right_with_every_plan) {
    const char *program = program_path(test_backend(), "project14");
    char *shapes = format_text("1x5000x1 70x3000x2 300x7x1 1x900x333 1x3x5000 9x2000x700 9x12x9000 "
                               "31x5001x29 3000x9x30 60x4000x64 63x3001x127 1100x8x1100 901x9x903");
    for (const char *shape; (shape = strsep(&shapes, " "));)
        cr_expect(is_product(run_and_save(format_text("%s %s --version tuned", program, shape))),
                  "%s", shape);
}

Test(project14, a_matrix_may_be_taller_than_a_grid) {
    const char *program = program_path(test_backend(), "project14");
    if (!on_gpu()) program = format_text("%s --version naive", program); // the others cost seconds
    cr_assert(is_product(run_and_save(format_text("%s 2100001x1x1", program))));
}

Test(project14, the_inputs_vary_and_are_too_small_to_be_rounded) {
    const char *program = program_path(test_backend(), "project14");
    const char *folder = run_and_save(format_text("%s 1x4096x1 --version naive", program));
    for (const char *name = "ab"; *name; name++) {
        const float *values = load_array(folder, format_text("%c", *name), "<f4").data;
        bool seen[2 * 64 + 1] = {false}; // 4096 x 64 x 64 is 2^24
        for (int i = 0; i < 4096; i++) {
            cr_assert(fabsf(values[i]) <= 64 && values[i] == (float)(int)values[i]);
            seen[(int)values[i] + 64] = true;
        }
        for (int value = -64; value <= 64; value++)
            cr_assert_eq(seen[value + 64], value != 0, "%d in %c", value, *name);
    }
}

Test(project14, ragged_edges_are_clean_under_the_checker) {
    checked_run("project14", "131x19x5");
    checked_run("project14", "5x12x132");
    checked_run("project14", "3x1500x1 --version tuned");
    checked_run("project14", "1x300x70 --version tuned");
    checked_run("project14", "9x700x35 --version tuned");
}

Test(project14, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project14", "128x32x128");
    cr_assert_eq(count_in(table, "naive", "load sectors"), 32 + 1);
    cr_assert_eq(count_in(table, "coalesced", "load sectors"), 1 + 4);
    cr_assert_eq(count_in(table, "tiled", "load sectors"), 8.0 / 32);
    cr_assert_eq(count_in(table, "tiled", "shared wavefronts"), 1.56);
    cr_assert_eq(count_in(table, "registers", "load sectors"), 8.0 / 128);
    cr_assert_eq(count_in(table, "registers", "shared wavefronts"), 0.52); // as on an H200
    cr_assert_gt(count_in(table, "registers", "load requests"), 0.015);
    cr_assert_lt(count_in(table, "vectorized", "load requests"), 0.004);
    cr_assert_gt(count_in(table, "vectorized", "shared wavefronts"), 0.25);
    cr_assert_lt(count_in(table, "warp-tiled", "shared wavefronts"), 0.25);
    cr_assert_eq(count_in(table, "ragged", "load sectors"), 8.0 / 128);
    assert_contains(table, "* buffered: counts cannot see");
}

Test(project14, one_element_that_is_wrong_by_one_fails) {
    assert_fault_is_caught(REGISTERS, "= sums[i][j];", "= sums[i][j] + (y == 130 && x == 77);",
                           "131x37x133 --version registers", is_product);
}

// A checksum of whole numbers would cut the fraction off.
Test(project14, an_error_of_less_than_one_fails) {
    assert_fault_is_caught(REGISTERS, "= sums[i][j];",
                           "= sums[i][j] + copysignf(0.5f, sums[i][j]);",
                           "3x521x5 --version registers", is_product);
}
