// An instructor's private exercises, and what a handout may hold.
#include "grading.h"

TestSuite(private_exercises, .timeout = 600);

#define MINE "EXERCISES=\"../it's mine\""

static CommandResult in_course(const char *commands) {
    return in_scratch(
        format_text("cd course && export BACKEND=sim WERROR=$TEST_WERROR && %s", commands));
}

// A built copy of the course, with the exercises of one step.
static void copy_course(void) {
    solution_of("01-reverse");
    assert_status(
        run_command("to=%s && mkdir \"$to\" && (sh common/make/sources.sh | grep -v "
                    "'^tests/exercises/[0-9]'; ls -d tests/exercises/01-* build/cusim "
                    "build/grader/objects build/grader/check/01-* build/grader/grade "
                    "build/grader/check/harness.o build/grader/program build/check/command "
                    "build/deps) | "
                    "tar -c --format posix -T - | tar -x -C \"$to\"",
                    shell_quote(scratch_path("course"))),
        0);
}

Test(private_exercises, a_new_exercise_works_and_is_handed_out_without_its_solution) {
    copy_course();
    assert_status(in_course("make new-exercise EX=03-mine " MINE), 0);
    CommandResult starter =
        in_course("make homework EX=03-mine " MINE " && make hint EX=03-mine && "
                  "./grade homework");
    assert_status(starter, 1);
    assert_contains(starter.out, "Hint 1 of 2");
    assert_contains(starter.out, "03-mine: 0/10");
    assert_lacks(starter.out, "does not compile");
    assert_status(
        in_course("cp ../it*/03-mine/solution.cu homework/03-mine.cu && ./grade homework"), 0);

    assert_status(in_course("make handout EX=03-mine,01-reverse " MINE
                            " && tar xf build/handout.tar.gz -C .."),
                  0);
    cr_assert_str_eq(in_scratch("cd cuda-c-tutorial && find . -path '*exercises/*' -type f | "
                                "LC_ALL=C sort | grep -v 'exercises/[^/]*[.]h$'")
                         .out,
                     "./step01-hello-vecadd/exercises/01-reverse.cu\n"
                     "./step03-grid-indexing/exercises/03-mine.cu\n"
                     "./tests/exercises/01-reverse/exercise.ini\n"
                     "./tests/exercises/01-reverse/harness.cu\n"
                     "./tests/exercises/03-mine/exercise.ini\n"
                     "./tests/exercises/03-mine/harness.cu\n");
    assert_status(in_scratch("grep -rl --include='*.cu' 'BEGIN SOLUTION' cuda-c-tutorial"), 1);
    assert_lacks(in_course("make -s grade && ./grade --list").out, "03-mine");
}

static void edit_exercise(const char *file, const char *old_part, const char *new_part) {
    const char *path = scratch_path(format_text("it's mine/03-mine/%s", file));
    write_file(path, replace_once(read_file(path), old_part, new_part));
}

static void assert_not_packed(const char *target, const char *reason) {
    CommandResult result = in_course(format_text("make %s EX=03-mine " MINE, target));
    assert_status(result, 2);
    assert_contains(result.err, reason);
    assert_status(in_course("ls build | grep -e handout -e gradescope"), 1);
}

Test(private_exercises, a_failing_solution_or_a_passing_starter_is_not_packed) {
    copy_course();
    assert_status(in_course("make new-exercise EX=03-mine " MINE), 0);
    edit_exercise("solution.cu", "if (i < n) out", "out");
    assert_not_packed("handout", "out-of-bounds");

    edit_exercise("solution.cu", "    out[i] =", "    if (i < n) out[i] =");
    edit_exercise(
        "solution.cu", "// STARTER: // TODO: launch enough blocks.",
        "// STARTER: square_kernel<<<n / BLOCK + 1, BLOCK>>>(in, out, n); CUDA_CHECK_LAUNCH();");
    edit_exercise("solution.cu", "// STARTER: // TODO: find this",
                  "// STARTER: size_t i = blockIdx.x * BLOCK + threadIdx.x;\n"
                  "// STARTER: if (i < n) out[i] = in[i] * in[i]; //");
    assert_not_packed("handout", "the starter of 03-mine gets full marks");
}

Test(private_exercises, the_solution_is_tried_with_the_autograders_seed) {
    skip_without("zip");
    copy_course();
    assert_status(in_course("make new-exercise EX=03-mine " MINE), 0);
    edit_exercise("harness.cu", "expect_squares(1);",
                  "harness_fail(\"drew %zu.\", (size_t)harness_between(0, 1000000));");
    CommandResult graded =
        in_course("make grade " MINE " && cp ../it*/03-mine/solution.cu "
                  "03-mine.cu && ./grade --seed 5 03-mine.cu | grep -o 'drew.*'");
    assert_status(graded, 0);
    assert_not_packed("gradescope SEED=5", strstr(graded.out, "drew"));
}

static void add_hidden_check(void) {
    const char *check = "// BEGIN HIDDEN\n#include \"secret.h\"\n"
                        "static void check_secret(void) { expect_squares(SECRET_SIZE); }\n"
                        "// END HIDDEN\n// Each name";
    write_file(scratch_path("it's mine/03-mine/secret.h"), "#define SECRET_SIZE 7777\n");
    edit_exercise("harness.cu", "// Each name", check);
    edit_exercise("harness.cu", "    {NULL", "{\"secret\", check_secret}, // unmarked\n    {NULL");
    edit_exercise(
        "exercise.ini", "reread = 03: Rounding up\n",
        "reread = 03: Rounding up\r\n# A secret size.\r\n[check secret]\r\n"
        "title = The secret size\r\nhidden = yes\r\npoints = 5\r\nreread = 03: The guard\r\n");
}

Test(private_exercises, a_hidden_check_is_in_no_handout_and_shows_in_no_visible_result) {
    copy_course();
    assert_status(in_course("make new-exercise EX=03-mine " MINE), 0);
    add_hidden_check();
    assert_not_packed("handout", "BEGIN HIDDEN");
    edit_exercise("harness.cu", "{\"secret\", check_secret}, // unmarked",
                  "// BEGIN HIDDEN\n{\"secret\", check_secret},\n// END HIDDEN");
    assert_status(
        in_course("make handout EX=03-mine " MINE " && tar xf build/handout.tar.gz -C .."), 0);
    assert_status(in_scratch("grep -ri secret cuda-c-tutorial/tests/exercises/03-mine"), 1);
    assert_contains(read_file(scratch_path("cuda-c-tutorial/tests/exercises/03-mine/exercise.ini")),
                    "[check any-size]");

    // At the hidden size alone this answer launches nothing, which would cost it the whole
    // exercise.
    write_file(scratch_path("course/03-mine.cu"),
               replace_once(
                   read_file(scratch_path("it's mine/03-mine/solution.cu")), "    square_kernel<<<",
                   "if (n == 7777) { static float v[7777];"
                   "cudaMemcpy(v, in, sizeof v, cudaMemcpyDefault); for (float &x : v) x *= x;"
                   "cudaMemcpy(out, v, sizeof v, cudaMemcpyDefault); return; } square_kernel<<<"));
    assert_status(in_course("./grade --json results.json 03-mine.cu"), 1);
    Grading grading = {.results = json_load_file(scratch_path("course/results.json"), 0, NULL)};
    cr_assert_eq(score_for(grading, ""), 10);
    cr_assert_eq(most_for(grading, ""), 15);
    json_t *tests = json_object_get(grading.results, "tests");
    assert_contains(json_dumps(json_array_get(tests, 2), 0), "\"visibility\": \"after_published\"");
    json_array_remove(tests, 2);
    const char *visible = json_dumps(grading.results, 0);
    cr_assert_eq(count_occurrences(visible, "\"visibility\": \"visible\""), 2);
    assert_lacks(visible, "secret");
    assert_lacks(visible, "7777");
}

Test(private_exercises, mistakes_are_named_and_nothing_is_overwritten) {
    static const char *const cases[][2] = {{"new-exercise EX=03-mine " MINE, "there already"},
                                           {"new-exercise EX=01-reverse " MINE, "has an exercise"},
                                           {"new-exercise EX='03-a b' " MINE, "no name"},
                                           {"new-exercise EX=03-x EXERCISES=common/x", "no place"},
                                           {"grade EXERCISES=nowhere", "no folder"},
                                           {"grade " MINE, "holds no exercise"}};
    copy_course();
    write_file(scratch_path("it's mine/03-mine/solution.cu"), "my work");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CommandResult result = in_course(format_text("make %s", cases[i][0]));
        assert_status(result, 2);
        assert_contains(result.err, cases[i][1]);
    }
    cr_assert_str_eq(read_file(scratch_path("it's mine/03-mine/solution.cu")), "my work");
}

Test(private_exercises, a_handout_leaves_out_what_is_not_the_courses) {
    static const char *const extras[] = {"step01-hello-vecadd/answers.cu", "docs/marks.xlsx",
                                         "step01-hello-vecadd/exercises/01-reverse.cu.solved",
                                         "tests/secret/01-x/exercise.ini"};
    const char *pack =
        "sh common/grader/tools/pack.sh handout && tar tf build/handout.tar.gz | LC_ALL=C sort";
    skip_without("git");
    copy_course();
    assert_status(in_course("git init -q && git add ."), 0);
    const char *tracked = in_course(pack).out;
    assert_contains(tracked, "/step01-hello-vecadd/main.cu\n");
    for (size_t i = 0; i < sizeof extras / sizeof *extras; i++)
        write_file(scratch_path(format_text("course/%s", extras[i])), "secret");
    write_file(scratch_path("course/docs/exam.md"), "secret");
    cr_assert_str_eq(in_course(pack).out, tracked);

    CommandResult without_git = in_course(format_text("rm -rf .git docs/exam.md && %s", pack));
    cr_assert(strcmp(without_git.out, tracked) == 0, "%s", without_git.err);
}
