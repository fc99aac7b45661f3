// Project 13: every scan is right, and the counts are what the chapter says.
#include "ladders.h"

TestSuite(project13, .timeout = 600);

static bool is_scanned(const char *folder) {
    SavedArray in = load_array(folder, "in", "<u4"), out = load_array(folder, "out", "<u4");
    cr_assert_eq(out.count, in.count);
    const uint32_t *values = in.data, *sums = out.data;
    cr_assert(in.count == 1 || values[0] != values[in.count - 1], "equal inputs hide an index");
    for (size_t i = 0; i < in.count; i++)
        if (sums[i] - (i > 0 ? sums[i - 1] : 0) != values[i]) return false;
    return true;
}

Test(project13, every_version_is_right_at_every_size) {
    assert_versions_are_right("project13", "1 131 4097 16384 16387 49998", is_scanned);
}

Test(project13, tiles_may_outnumber_a_warp_and_a_block) {
    const char *program = program_path(test_backend(), "project13");
    cr_assert(is_scanned(run_and_save(format_text("%s 600011 --version tuned", program))));
    if (on_gpu()) assert_versions_are_right("project13", "20000003", is_scanned);
}

Test(project13, look_back_adds_up_unfinished_tiles) {
    const char *program = scratch_path("look_back");
    assert_status(compile_cuda(test_backend(), "tests/projects/look_back.cu", program, ""), 0);
    CommandResult result = run_command("%s", shell_quote(program));
    assert_status(result, 0);
    cr_assert_eq(count_occurrences(result.out, ": 3200 of 3200 lanes"), 2, "%s", result.out);
}

Test(project13, a_ragged_end_is_clean_under_the_checker) {
    checked_run("project13", "16411");
}

Test(project13, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project13", "32K");
    cr_assert_eq(count_in(table, "one-block", "load sectors"), 4);
    cr_assert_float_eq(count_in(table, "two-passes", "load sectors"), 8, 0.1);
    cr_assert_float_eq(count_in(table, "two-passes", "store sectors"), 4, 0.1);
    cr_assert_float_eq(count_in(table, "chain", "load sectors"), 4, 0.1);
    cr_assert_float_eq(count_in(table, "look-back", "load sectors"), 4, 0.1);
    cr_assert_float_eq(count_in(table, "tuned", "load sectors"), 4, 0.1);
    static const char *const per_tile[] = {"global atomics", "block barriers"};
    for (size_t k = 0; k < 2; k++)
        cr_assert_lt(3 * count_in(table, "tuned", per_tile[k]),
                     count_in(table, "look-back", per_tile[k]));
    assert_contains(table, "* look-back: counts cannot see");
}

Test(project13, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught("docs/projects/13-scan/5-tuned.cuh", "PREFIX_SUM, inclusive)",
                           "PREFIX_SUM, inclusive + 1)", "16411 --version tuned", is_scanned);
}
