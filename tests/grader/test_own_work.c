// What a student meets on the way: make try, a bug's symptom, and headers of their own.
#include "grading.h"

TestSuite(own_work, .timeout = 600);

// In a copy of the grader, whose memory of results is then the test's own.
static CommandResult on_homework(const char *options) {
    if (!file_exists(scratch_path("build"))) {
        copy_grader();
        run_command("cp -R --parents step0[13]-*/exercises %s", shell_quote(scratch_dir()));
    }
    CommandResult result = in_scratch(format_text("build/grader/grade %s homework", options));
    assert_status(result, 0);
    return result;
}

static const char *without_guard(const char *instead) {
    return replace_once(solution_of("03-any-size"), "if (i < n) c[i]",
                        format_text("%s c[i]", instead));
}

Test(own_work, try_shows_what_kernels_print_up_to_the_first_finding) {
    write_file(scratch_path("homework/03-any-size.cu"),
               without_guard("if (i == 7) printf(\"lucky %d\\n\", (int)n);"));
    const char *out = on_homework("--try 03-any-size").out;
    assert_contains(out, "-- n = 1024\nlucky 1024\n");
    cr_assert_eq(count_occurrences(out, "error: out-of-bounds"), 1, "%s", out);
    assert_contains(out, "result = FAIL");
    assert_lacks(out, "leak");
}

Test(own_work, try_stops_in_gdb_at_the_finding) {
    skip_without("gdb");
    write_file(scratch_path("homework/03-any-size.cu"), without_guard(""));
    write_file(scratch_path("typed"), "print i\nprint n\n");
    const char *out = on_homework("<typed --try 03-any-size --gdb").out;
    assert_contains(out, "c[i] = a[i] + b[i];");
    assert_contains(out, "$1 = 1025");
    assert_contains(out, "$2 = 1025");
}

Test(own_work, one_bug_is_explained_once) {
    hand_in("ann", without_guard(""));
    const char *output = output_for(grade("class"), "");
    cr_assert_eq(count_occurrences(output, "error: out-of-bounds"), 1, "%s", output);
    assert_contains(output, "The same fault as in \"Sizes that leave");
}

Test(own_work, an_untouched_bug_shows_its_symptom) {
    const char *in_a_list = on_homework("--progress --only 01").out;
    cr_assert_eq(count_occurrences(in_a_list, "not started"), 2);
    cr_assert_eq(count_occurrences(in_a_list, " 01-rainfall.cu:"), 1, "%s", in_a_list);
    assert_contains(on_homework("--progress --only 01-rainfall").out, "Reread");
}

static const char *solution_including(const char *header) {
    return replace_once(solution_of("03-any-size"), "#define BLOCK 256",
                        format_text("#include \"%s\"", header));
}

Test(own_work, a_changed_header_is_graded_again) {
    write_file(scratch_path("homework/03-any-size.cu"), solution_including("my lib/utils.cuh"));
    write_file(scratch_path("homework/my lib/utils.cuh"), "\ufeff # include \"../sizes.h\"\r\n");
    write_file(scratch_path("homework/sizes.h"), "#define BLOCK 256\n");
    assert_contains(on_homework("--progress --only 03-any-size").out, "All solved");
    write_file(scratch_path("homework/sizes.h"), "#define BLOCK many\n");
    assert_contains(on_homework("--progress --only 03-any-size").out, "'many'");
}

Test(own_work, no_header_comes_from_outside_the_students_folder) {
    hand_in("ann", solution_including("mine.h"));
    write_file(scratch_path("class/ann/mine.h"), "#define BLOCK 256\n");
    hand_in("up", solution_including("../ann/mine.h"));
    hand_in("linked-file", solution_including("mine.h"));
    hand_in("linked-folder", solution_including("lib/mine.h"));
    assert_status(in_scratch("cd class && ln -s ../ann/mine.h linked-file && "
                             "ln -s ../ann linked-folder/lib"),
                  0);
    Grading grading = grade("--only 03-any-size class");
    cr_assert_eq(score_for(grading, "ann/"), 10);
    cr_assert_eq(score_for(grading, ""), 10);
    assert_contains(output_for(grading, "up/"), "A header of your own");
}
