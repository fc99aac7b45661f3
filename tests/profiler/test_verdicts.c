// What the profile says limits a kernel, and that its cure works when it is followed.
#include "support.h"

TestSuite(verdicts, .timeout = 300);

#define BANDWIDTH "global memory's bandwidth"
#define SHARED "shared memory, or arithmetic"

static const char *profile_of(const char *command) {
    CommandResult result = run_command("CUSIM_PROFILE=1 build/check/%s", command);
    assert_status(result, 0);
    return result.err;
}

static const char *report_on(const char *report, const char *kernel) {
    const char *start = strstr(report, format_text("\n%s", kernel)), *end = start;
    cr_assert(start, "no %s in %s", kernel, report);
    do
        end = strchr(end + 1, '\n');
    while (end[1] == ' ');
    return format_text("%.*s", (int)(end - start), start + 1);
}

static void assert_limit(const char *report, const char *kernel, const char *limit) {
    assert_contains(report_on(report, kernel), format_text("Likely limit: %s", limit));
}

Test(verdicts, each_waste_has_its_line_and_a_cure_that_works) {
    static const struct {
        const char *slow, *limit, *line, *cure, *cured;
    } cases[] = {
        {"thread_per_row", "uncoalesced", "out[ID * SIDE + col]", "run along a row",
         "thread_per_column"},
        {"block_repeats_the_row", "threads that repeat", "sum += in", "threads of a warp",
         "warp_per_row"},
        {"quads<0>", "bank", "tile[col + 3][row]", "by 4 more elements", "quads<4>"},
        {"transposed<float, 0>", "bank", "tile[i % 64]", "by 1 more element",
         "transposed<float, 1>"},
        {"transposed<__half, 0>", "bank", "tile[i % 64]", "by 2 more elements",
         "transposed<__half, 2>"},
        {"pieces<false>", "bank", "tile[other]", "no padding helps", "pieces<true>"},
        {"copy<char>", "single bytes", "out[i] = in[i]", "uchar4", "copy<uchar4>"},
        {"one_warp", "too small", "1 block of 32 threads", "more blocks", "copy<uchar4>"},
        {"add_up<false>", "colliding", "atomicAdd(total", "within the warp", "add_up<true>"},
        {"reverse<512>", "a local array", "float kept[LENGTH]", "over the lanes", "reverse<16>"},
    };
    const char *report = profile_of("profiler/verdicts");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_limit(report, cases[i].slow, cases[i].limit);
        assert_contains(report_on(report, cases[i].slow), cases[i].line);
        assert_contains(report_on(report, cases[i].slow), cases[i].cure);
        assert_lacks(report_on(report, cases[i].cured), "Usual cure");
    }
    assert_limit(report, "one_thread", "the launch itself");
    assert_limit(report, "nested<Shape<4, 8>>:", BANDWIDTH);
    assert_lacks(report, "fine");
}

Test(verdicts, a_request_is_drawn) {
    const char *report = profile_of("profiler/patterns");
    assert_contains(report_on(report, "every_eighth:"),
                    "Stores take 32 sectors per request, where 4");
    assert_contains(report_on(report, "every_eighth:"), "[#.......][#.......]");
    assert_contains(report_on(report, "shared_column:"), "[32 . . .");
}

Test(verdicts, learners_kernels_get_the_cure_that_suits_them) {
    const char *report = profile_of("profiler/learners");
    assert_contains(report_on(report, "naive_transpose:"), "shared tile");
    assert_contains(report_on(report, "bodies:"), "an array per member");
    assert_contains(report_on(report, "tree_by_remainder:"), "lanes are active");
    assert_contains(report_on(report, "tree_by_stride:"), "In a tree");
}

// Each version's limit is the one that its chapter names, and each last one has no complaint.
static void assert_ladder(const char *command, const char *const limits[][2]) {
    const char *report = profile_of(command);
    for (; limits[0][0]; limits++) {
        assert_limit(report, limits[0][0], limits[0][1]);
        if (!limits[1][0]) assert_lacks(report_on(report, limits[0][0]), "Usual cure");
    }
}
#define LADDER(command, ...) assert_ladder(command, (const char *const[][2]){__VA_ARGS__, {0}})

Test(verdicts, transpose_and_filter_agree_with_their_chapters) {
    LADDER("project09 256", {"transpose_naive", "uncoalesced"}, {"transpose_tiled", "bank"},
           {"transpose_padded", BANDWIDTH}, {"transpose_tuned", BANDWIDTH});
    LADDER("project10", {"filter_naive", "loading the same"},
           {"filter_constant", "loading the same"}, {"filter_tiled", SHARED},
           {"filter_coarsened", BANDWIDTH}, {"filter_tuned", BANDWIDTH});
}

Test(verdicts, sum_histogram_and_scan_agree_with_their_chapters) {
    LADDER("project11 64K", {"sum_atomic", "colliding"}, {"sum_divergent", "idle lanes"},
           {"sum_halves", SHARED}, {"sum_shuffles", BANDWIDTH}, {"sum_tuned", BANDWIDTH});
    LADDER("project12", {"count_global", "atomics on global"}, {"count_private", "single bytes"},
           {"count_wide", "atomics on shared"}, {"count_columns", "atomics on shared"});
    LADDER("project13 64K", {"scan_one_block", "too small"}, {"scan_tiles", BANDWIDTH},
           {"scan_chain", BANDWIDTH}, {"scan_look_back", BANDWIDTH}, {"scan_tuned", BANDWIDTH});
}

Test(verdicts, matmul_agrees_with_its_chapter) {
    LADDER("project14", {"matmul_naive", "uncoalesced"}, {"matmul_coalesced", "loading the same"},
           {"matmul_tiled", SHARED}, {"registers::", "bank"}, {"vectorized::", "bank"},
           {"warp_tiled::", "too small"}, {"matmul_slices", SHARED});
    assert_limit(profile_of("project14 256x32x256 --version ragged"), "matmul_ragged", SHARED);
}
