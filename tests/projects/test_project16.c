// Project 16: every product on the tensor cores is right, and the counts fall as the chapter says.
#include "ladders.h"

TestSuite(project16, .timeout = 600);

Test(project16, every_version_is_right_at_every_shape) {
    assert_versions_are_right("project16", "1x8x8 17x24x40 131x264x136", is_half_product);
}

Test(project16, ragged_edges_are_clean_under_the_checker) {
    checked_run("project16", "19x200x24");
}

Test(project16, rows_that_are_not_aligned_are_refused) {
    CommandResult result = run_command("build/check/project16 8x12x8");
    assert_status(result, 2);
    assert_contains(result.err, "K and N must be multiples of 8");
}

Test(project16, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project16", "128x64x128");
    cr_assert_geq(count_in(table, "wmma", "load sectors"),
                  8 * count_in(table, "tiled", "load sectors"));
    cr_assert_lt(count_in(table, "mma", "shared requests"),
                 count_in(table, "tiled", "shared requests"));
    cr_assert_eq(count_in(table, "mma", "shared wavefronts"), 3);
    cr_assert_eq(count_in(table, "swizzled", "shared wavefronts"), 3);
    cr_assert_lt(count_in(table, "pipelined", "block barriers"),
                 count_in(table, "mma", "block barriers"));
    cr_assert_eq(count_in(table, "pipelined", "matrix operations"), 2);
}

Test(project16, an_older_card_skips_the_newer_versions) {
    const char *program = scratch_path("turing");
    assert_status(
        compile_cuda("sim", "docs/projects/16-tensor-cores/main.cu", program, "-O0 -arch=sm_75"),
        0);
    CommandResult all = run_command("%s 16", shell_quote(program));
    assert_status(all, 0);
    assert_contains(all.out, "\ntiled\nmma          skipped: it needs an A100");
    assert_contains(all.out, "result = PASS (every version that ran");
    assert_contains(run_command("%s 16 --version pipelined", shell_quote(program)).out,
                    "result = SKIPPED");
}

Test(project16, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught("docs/projects/16-tensor-cores/6-tuned.cuh",
                           "multiply_factors(sums, now);", "multiply_factors(sums, next);",
                           "17x264x24 --version tuned", is_half_product);
}
