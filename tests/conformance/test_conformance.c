// Each back end answers the conformance program as the recorded GPU did.
#include "support.h"

TestSuite(conformance, .timeout = 300);

// One section of the recording, from its `[name]` line to the next.
static const char *recorded(const char *name) {
    const char *start = strstr(read_file("tests/conformance/gpu.txt"), format_text("[%s]\n", name));
    cr_assert(start, "gpu.txt has no section %s", name);
    const char *end = strstr(start, "\n[");
    return end ? format_text("%.*s\n", (int)(end - start), start) : start;
}

static void assert_answers(const char *variant, const char *program, const char *sections,
                           const char *expected) {
    CommandResult result = run_command("%s %s", program_path(variant, program), sections);
    assert_status(result, 0);
    write_file(scratch_path("recorded"), expected);
    write_file(scratch_path(variant), result.out);
    assert_status(run_command("cd %s && diff recorded %s", shell_quote(scratch_dir()), variant), 0);
}

static const char *whole_recording(const char *name) {
    return strchr(read_file(format_text("tests/conformance/%s.txt", name)), '\n') + 1;
}

Test(conformance, ptx_and_the_libraries_answer_as_a_hopper_card_did) {
    assert_answers("sim", "conformance-hopper", "", whole_recording("hopper"));
    assert_answers("check", "conformance-hopper", "", whole_recording("hopper"));
}

Test(conformance, this_hopper_card_answers_as_the_recorded_one_did) {
    if (!on_gpu() ||
        !strstr(run_command("nvidia-smi --query-gpu=compute_cap --format=csv").out, "9.0"))
        cr_skip_test("there is no Hopper GPU");
    assert_answers("gpu", "conformance-hopper", "", whole_recording("hopper"));
}

Test(conformance, fast_mode_answers_as_a_gpu_did) {
    assert_answers("sim", "conformance", "", whole_recording("gpu"));
}

// The sections left out make mistakes on purpose, at which the checker stops.
Test(conformance, the_checker_changes_no_answer) {
    static const char *const sections[] = {"error-names",
                                           "refused-launches",
                                           "refused-allocations",
                                           "failed-assert",
                                           "device",
                                           "copies",
                                           "host-memory",
                                           "symbols",
                                           "streams",
                                           "events",
                                           "blocks",
                                           "warps",
                                           "atomics",
                                           "arithmetic",
                                           "overflow",
                                           "intrinsics",
                                           "half",
                                           "groups",
                                           "kernel-limits",
                                           "kernel-library",
                                           "raised-heap",
                                           "graphs",
                                           "capture",
                                           "pools",
                                           "volumes",
                                           "occupancy"};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        assert_answers("check", "conformance", sections[i], recorded(sections[i]));
}

Test(conformance, this_gpu_answers_as_the_recorded_one_did) {
    if (!on_gpu()) cr_skip_test("there is no GPU");
    if (strstr(run_command("%s heap-write", program_path("gpu", "conformance")).out, "skipped"))
        cr_skip_test("this GPU can use any host memory, which the recorded one could not");
    assert_answers("gpu", "conformance", "", whole_recording("gpu"));
}
