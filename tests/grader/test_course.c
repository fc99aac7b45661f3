// make homework, make hint, and the instructor's two archives.
#include "grading.h"

TestSuite(course, .timeout = 600);

static CommandResult progress(void) {
    CommandResult result = in_scratch(format_text("%s --progress --only 01 homework", grader()));
    assert_status(result, 0);
    return result;
}

Test(course, homework_names_the_next_exercise_and_overwrites_nothing) {
    assert_contains(progress().out, "next = homework/01-reverse.cu");
    write_file(scratch_path("homework/01-reverse.cu"), solution_of("01-reverse"));
    write_file(scratch_path("homework/01-rainfall.cu"), "my own work");
    CommandResult later = progress();
    assert_contains(later.out, "next = homework/01-rainfall.cu");
    assert_contains(later.out, "total = 10/30");
    assert_contains(later.out, "does not compile");
    cr_assert_str_eq(read_file(scratch_path("homework/01-rainfall.cu")), "my own work");

    write_file(scratch_path("homework/01-reverse.cu"), "broken again");
    assert_contains(progress().out, "total = 0/30");
}

// In a copy, so that the test uses up none of the student's own hints.
Test(course, each_hint_comes_after_the_one_before) {
    copy_grader();
    const char *first = in_scratch("build/grader/grade --hint 07-fit").out;
    assert_contains(first, "Hint 1 of");
    assert_lacks(first, "Hint 2 of");
    assert_contains(in_scratch("build/grader/grade --hint 07-fit").out, "Hint 2 of");
}

Test(course, a_starter_saved_with_crlf_is_still_not_started) {
    progress();
    assert_status(in_scratch("sed -i 's/$/\\r/' homework/*.cu"), 0);
    cr_assert_eq(count_occurrences(progress().out, "not started"), 2);
}

Test(course, grading_needs_no_chapter) {
    copy_grader();
    write_file(scratch_path("step03-translated/README.md"), "# 격자\n");
    write_file(scratch_path("01-reverse.cu"), "void reverse(const int *, int *, int) {}\n");
    CommandResult result = in_scratch("build/grader/grade 01-reverse.cu");
    assert_status(result, 1);
    assert_contains(result.out, "Reread \"The kernel\"");
}

Test(course, a_projects_exercise_has_its_starter_in_the_projects_folder) {
    solution_of("01-reverse");
    copy_grader();
    CommandResult result = in_scratch(
        "mv tests/exercises/01-reverse 77-turn && rm -r tests/exercises/* && "
        "mv 77-turn tests/exercises && mkdir -p docs/projects/77-last && "
        "sh common/grader/tools/starters.sh && build/grader/grade --progress --only 77 homework");
    assert_status(result, 0);
    assert_contains(result.out,
                    "next = homework/77-turn.cu, after docs/projects/77-last/README.md");
    cr_assert_str_eq(read_file(scratch_path("homework/77-turn.cu")),
                     read_file("step01-hello-vecadd/exercises/01-reverse.cu"));
}

static void pack_and_unpack(const char *arguments, const char *unpack) {
    const char *folder = shell_quote(scratch_dir());
    assert_status(
        run_command("PACK_FOLDER=%s sh common/grader/tools/pack.sh %s", folder, arguments), 0);
    assert_status(in_scratch(unpack), 0);
    assert_status(
        run_command("find %s -name 'solution*' -o -name 'right-*' -o -name wrong.txt | grep .",
                    folder),
        1);
    assert_status(run_command("grep -rl --include='*.cu' 'BEGIN SOLUTION' %s", folder), 1);
}

Test(course, the_handout_has_starters_and_no_solutions) {
    pack_and_unpack("handout 08,03-any-size", "tar xf handout.tar.gz");
    cr_assert(file_exists(scratch_path("cuda-c-tutorial/step08-streams/exercises/08-relay.cu")));
    assert_status(in_scratch("find . -name '07-fit*' | grep ."), 1);
    cr_assert_str_eq(read_file(scratch_path("cuda-c-tutorial/tests/grader/assignment.txt")),
                     "03-any-size,08-overlap,08-shared-buffer,08-relay\n");
}

// setup.sh installs packages, so it is tried by `make test-full`, in a root of its own.
Test(course, the_autograder_leaves_valid_results) {
    skip_without("zip");
    skip_without("unzip");
    pack_and_unpack("gradescope 03 7", "unzip -q gradescope.zip -d source");
    write_file(scratch_path("submission/homework/03-any-size.cu"), solution_of("03-any-size"));
    const char *run = format_text("AUTOGRADER=%s %s", shell_quote(scratch_dir()),
                                  shell_quote(scratch_path("source/run_autograder")));
    assert_status(run_command("%s", run), 0);
    assert_contains(read_file(scratch_path("results/results.json")), "could not start");

    assert_status(
        run_command("ln -s %s %s", grader(), shell_quote(scratch_path("source/course/grade"))), 0);
    assert_status(run_command("%s", run), 0);
    Grading grading = {.results = json_load_file(scratch_path("results/results.json"), 0, NULL)};
    cr_assert_eq(score_for(grading, ""), 10);
    cr_assert_eq(most_for(grading, ""), 30);
}
