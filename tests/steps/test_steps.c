// Each step adds right at the sizes where adding goes wrong, and a planted fault is noticed.
#include <stdint.h>

#include "saved.h"

TestSuite(step01, .timeout = 300);
TestSuite(step02, .timeout = 300);
TestSuite(step03, .timeout = 300);
TestSuite(step04, .timeout = 300);
TestSuite(step05, .timeout = 300);
TestSuite(step06, .timeout = 300);
TestSuite(step07, .timeout = 300);
TestSuite(step08, .timeout = 300);

static const char *assert_adds(const char *step, size_t n, const char *options) {
    return assert_computes(step, n, options, sum, 0).run.out;
}

static void assert_adds_awkward_sizes(const char *step, size_t largest) {
    static const size_t sizes[] = {1, 3, 255, 256, 257, 1023, 1024, 1025, 4099, 100003};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes && sizes[i] <= largest; i++)
        assert_adds(step, sizes[i], "");
}

static CommandResult run_step(const char *step, const char *arguments) {
    return run_command("%s %s", program_path(test_backend(), step), arguments);
}

// Both this suite's own comparison and the step's must notice.
static void assert_fault_is_caught(const char *source, const char *right, const char *wrong,
                                   const char *arguments, const char *diagnosis) {
    const char *program = compile_changed_copy(test_backend(), source, right, wrong);
    Saved saved = run_and_load(format_text("%s %s", shell_quote(program), arguments));
    cr_assert_gt(count_wrong(saved, sum, 0), 0);
    assert_status(saved.run, 1);
    assert_contains(saved.run.out, "result = FAIL");
    assert_contains(format_text("%s%s", saved.run.out, saved.run.err), diagnosis);
}

Test(step01, adds_up_to_one_block) {
    assert_adds_awkward_sizes("step01", 1024);
}

Test(step01, is_judged_by_the_reference_in_its_own_file) {
    const char *program = compile_changed_copy("sim", "step01-hello-vecadd/main.cu",
                                               "input.a + input.b", "input.a - input.b");
    CommandResult result = run_command("%s", shell_quote(program));
    assert_status(result, 1);
    assert_contains(result.out, "result = FAIL: wrong values");
}

Test(step01, points_to_step_03_for_more) {
    CommandResult result = run_step("step01", "1025");
    assert_status(result, 2);
    assert_contains(result.err, "step03");
}

Test(step02, recovers_from_both_errors_and_adds) {
    assert_adds_awkward_sizes("step02", 1024);
    assert_contains(assert_adds("step02", 100, ""), "cudaErrorMemoryAllocation");
}

Test(step02, a_refused_launch_is_reported_with_its_line) {
    CommandResult result = run_step("step02", "1025");
    assert_status(result, 1);
    assert_contains(result.err, "CUDA error step02-error-check/main.cu:");
}

Test(step03, adds_any_size_with_any_block) {
    assert_adds_awkward_sizes("step03", SIZE_MAX);
    assert_contains(assert_adds("step03", 1000, "--block 7"), "dimGrid = 143\n");
    assert_contains(assert_adds("step03", 1025, "--block 1024"), "total # thread = 2048\n");
}

Test(step03, the_seed_chooses_the_inputs) {
    float first = assert_computes("step03", 9, "--seed 1", sum, 0).a[5];
    cr_assert_eq(assert_computes("step03", 99, "--seed 1", sum, 0).a[5], first);
    cr_assert_neq(assert_computes("step03", 9, "--seed 2", sum, 0).a[5], first);
}

Test(step03, a_wrong_operator_is_caught) {
    assert_fault_is_caught("step03-grid-indexing/main.cu", "a[i] + b[i]", "a[i] - b[i]", "1000",
                           "wrong values");
}

Test(step03, a_grid_rounded_down_is_caught) {
    assert_fault_is_caught("step03-grid-indexing/main.cu", "(n + block_size - 1) / block_size",
                           "n / block_size", "1000", "tail missing");
}

Test(step04, adds_with_every_remainder_of_four) {
    assert_adds_awkward_sizes("step04", SIZE_MAX);
    assert_adds("step04", 4098, "");
    enum { WHOLE_BLOCKS = 2 * 4 * 1024 };
    for (size_t n = WHOLE_BLOCKS - 1; n <= WHOLE_BLOCKS + 2; n++)
        assert_contains(assert_adds("step04", n, ""), "tuned block = 1024 threads\n");
}

// A later variant overwrites the output, so only the step's own check can see these.
static void assert_variant_fails(const char *right, const char *wrong, size_t n, const char *why) {
    const char *program =
        compile_changed_copy(test_backend(), "step04-giga-scale/main.cu", right, wrong);
    CommandResult result = run_command("%s %zu", shell_quote(program), n);
    assert_status(result, 1);
    assert_contains(result.out, why);
}

Test(step04, one_element_skipped_by_an_earlier_kernel_is_caught) {
    assert_variant_fails("size_t i = 0; i < n", "size_t i = 1; i < n", 1000,
                         "wrong elements = 1 of 1000, from one GPU thread");
    assert_variant_fails("if (i < n) c[i]", "if (i + 1 < n) c[i]", 100003,
                         "from one thread per element\nfirst wrong index = 100002:");
}

Test(step04, checks_its_kernels_where_memory_cannot_be_pinned) {
    const char *refused = compile_changed_copy(
        "sim", "step04-giga-scale/main.cu", "#include \"common.h\"",
        "#undef cudaMallocHost\n"
        "#define cudaMallocHost(pointer, bytes) cudaHostAlloc(pointer, bytes, 999)\n"
        "#include \"common.h\"");
    Saved saved = run_and_load(format_text("%s 1000", shell_quote(refused)));
    assert_status(saved.run, 0);
    cr_assert_eq(count_wrong(saved, sum, 0), 0);
}

Test(step04, shows_a_share_of_peak_only_for_a_real_gpu) {
    const char *output = assert_adds("step04", 100003, "");
    cr_assert_eq(strstr(output, "of peak") != NULL, on_gpu(), "%s", output);
}

Test(step05, adds_while_it_times) {
    assert_adds_awkward_sizes("step05", SIZE_MAX);
}

Test(step06, adds_alone_and_in_a_sweep) {
    assert_adds_awkward_sizes("step06", SIZE_MAX);
    assert_adds("step06", 100003, "--sweep");
    assert_contains(run_step("step06", "1.5k").out, "vecSize = 1536\n");
}

Test(step07, adds_in_chunks) {
    assert_adds_awkward_sizes("step07", SIZE_MAX);
    assert_contains(assert_adds("step07", 3001, "--chunk 1000"), "last chunk = 1\n");
    assert_contains(assert_adds("step07", 3000, "--chunk 1000"), "chunks = 3\n");
    assert_contains(assert_adds("step07", 10, "--chunk 1M"), "chunks = 1\n");
    assert_contains(assert_adds("step07", 100003, "--device-mem 64K"), "chunks = 21\n");
}

Test(step07, a_dropped_last_chunk_is_caught) {
    assert_fault_is_caught("step07-chunked/main.cu", "start < h.n;", "start + chunk <= h.n;",
                           "3001 --chunk 1000", "tail missing");
}

Test(step07, halves_a_chunk_that_the_device_refuses) {
    const char *greedy =
        compile_changed_copy("sim", "step07-chunked/main.cu", "(room - room / 10)", "(4 * room)");
    Saved saved = run_and_load(format_text("CUSIM_MEMORY=64K %s 100003", shell_quote(greedy)));
    assert_status(saved.run, 0);
    assert_contains(saved.run.out, "trying half");
    cr_assert_eq(count_wrong(saved, sum, 0), 0);
}

Test(step08, adds_through_streams) {
    assert_adds_awkward_sizes("step08", SIZE_MAX);
    assert_contains(assert_adds("step08", 7001, "--chunk 1000 --streams 3"), "last chunk = 1\n");
    assert_contains(assert_adds("step08", 2000, "--chunk 1000 --streams 8"), "chunks = 2\n");
    assert_adds("step08", 100003, "--streams 1 --device-mem 64K");
}

Test(step08, downloads_whole_pieces_and_a_short_last_one) {
    enum { PIECE = 128 << 10 };
    assert_adds("step08", 5 * PIECE + 2, format_text("--chunk %d", 2 * PIECE));
    assert_adds("step08", 5 * PIECE + 2, format_text("--chunk %d", 2 * PIECE + 1));
}

static const char *simulated_timeline(const char *arguments) {
    CommandResult result = run_command("build/sim/step08 %s", arguments);
    assert_status(result, 0);
    const char *from = strstr(result.out, "timeline = "), *to = strstr(result.out, "\noverlap = ");
    cr_assert(from && to, "%s", result.out);
    return format_text("%.*s", (int)(to - from), from);
}

Test(step08, the_simulated_timeline_overlaps_however_many_pieces_a_download_has) {
    const char *one_piece = simulated_timeline("8K");
    assert_contains(one_piece, "pipelined\n  upload   0000000111111112222222");
    assert_contains(one_piece, "download ........0000...1111....222");
    cr_assert_str_eq(simulated_timeline("18M --chunk 3M"), one_piece);
}

Test(step08, carries_on_where_memory_cannot_be_pinned) {
    const char *refused =
        compile_changed_copy("sim", "step08-streams/main.cu", "cudaHostRegisterDefault", "999");
    Saved saved = run_and_load(format_text("%s 100003", shell_quote(refused)));
    assert_status(saved.run, 0);
    assert_contains(saved.run.out, "no more pinned host memory");
    cr_assert_eq(count_wrong(saved, sum, 0), 0);
}
