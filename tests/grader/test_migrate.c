// make migrate: exercises that an instructor added under tests/grader/, in the older layout.
#include "grading.h"

TestSuite(migrate, .timeout = 600);

static CommandResult migrate(void) {
    return in_scratch("sh \"$TEST_ROOT/common/grader/tools/migrate.sh\"");
}

static void put_old(const char *path, const char *text) {
    write_file(scratch_path(format_text("tests/grader/%s", path)), text);
}

static void put_new(const char *path, const char *text) {
    write_file(scratch_path(format_text("tests/exercises/%s", path)), text);
}

// Every file under `folder`, as a line of PATH:TEXT.
static void assert_files(const char *folder, const char *expected) {
    const char *found = in_scratch(format_text("cd %s && grep -r '' | LC_ALL=C sort", folder)).out;
    cr_assert_str_eq(found, expected, "%s holds:\n%s", folder, found);
}

Test(migrate, extra_files_come_along_and_a_second_run_changes_nothing) {
    put_old("solutions/03-a.cu", "solution");
    put_old("solutions/03-a.cu.bak", "backup");
    put_old("solutions/03-a-b.cu", "another");
    put_old("exercises/03-a/exercise.ini", "ini");
    put_old("exercises/03-a/my data/.hidden", "data");
    put_old("exercises/03-a/notes", "on the checks");
    put_old("answers/03-a/notes", "on the answers");
    put_old("harness/mine.h", "helper");
    put_old("assignment.txt", "03-a");
    write_file(scratch_path("elsewhere"), "linked");
    assert_status(in_scratch("mkdir -p common/grader/harness && ln -s ../../../../elsewhere "
                             "tests/grader/answers/03-a/wrong.txt"),
                  0);
    for (int run = 0; run < 2; run++) {
        CommandResult result = migrate();
        assert_status(result, 0);
        assert_contains(result.out, run ? "no exercise to move" : "until it has harness.cu");
        assert_files("tests/exercises", "03-a-b/solution.cu:another\n"
                                        "03-a/exercise.ini:ini\n"
                                        "03-a/my data/.hidden:data\n"
                                        "03-a/notes.~1~:on the checks\n"
                                        "03-a/notes:on the answers\n"
                                        "03-a/solution.cu.bak:backup\n"
                                        "03-a/solution.cu:solution\n"
                                        "03-a/wrong.txt:linked\n");
        assert_files("common", "grader/harness/mine.h:helper\n");
        cr_assert_str_eq(in_scratch("ls tests/grader").out, "assignment.txt\n");
    }
}

// Merging the new layout, git moves some of a committed exercise, and leaves the rest.
Test(migrate, a_half_moved_exercise_is_completed) {
    put_new("03-a/exercise.ini", "ini");
    put_new("03-a/harness.cu", "harness");
    put_old("exercises/03-a/harness.cu", "harness");
    put_old("solutions/03-a.cu", "solution");
    assert_status(migrate(), 0);
    assert_files("tests", "exercises/03-a/exercise.ini:ini\n"
                          "exercises/03-a/harness.cu:harness\n"
                          "exercises/03-a/solution.cu:solution\n");
}

Test(migrate, an_edited_exercise_or_a_taken_name_replaces_nothing) {
    put_new("01-a/exercise.ini", "ours");
    put_old("exercises/01-a/exercise.ini", "theirs");
    put_old("answers/01-a/wrong.txt", "wrong");
    put_old("solutions/02-b.cu", "solution");
    CommandResult result = migrate();
    assert_status(result, 1);
    assert_contains(result.out, "tests/exercises/01-a/exercise.ini");
    assert_contains(result.err, "01-a was not moved");
    assert_files("tests", "exercises/01-a/exercise.ini:ours\n"
                          "exercises/02-b/solution.cu:solution\n"
                          "grader/answers/01-a/wrong.txt:wrong\n"
                          "grader/exercises/01-a/exercise.ini:theirs\n");

    put_new("01-a/exercise.ini", "theirs");
    assert_status(migrate(), 0);
    assert_files("tests/exercises/01-a", "exercise.ini:theirs\nwrong.txt:wrong\n");
}

static CommandResult make(const char *targets) {
    CommandResult result = in_scratch(format_text("make -s WERROR=\"$TEST_WERROR\" %s", targets));
    assert_status(result, 0);
    return result;
}

static void assert_handout_has_no_answer(void) {
    make("handout");
    assert_status(in_scratch("tar xOf build/handout.tar.gz | grep -q '// SECRE[T]'"), 1);
}

Test(migrate, a_migrated_exercise_is_graded_and_handed_out_without_its_answers) {
    const char *secret = "// SECRE"
                         "T\n"; // in two parts, since this file is handed out too
    const char *solution = format_text("%s%s", secret, solution_of("01-reverse"));
    assert_status(
        run_command(
            "find .gitignore Makefile step0*-* common tests docs build/cusim build/grader/grade "
            "build/grader/check build/grader/objects build/grader/program "
            "build/check/command build/deps -prune "
            "2>/dev/null | xargs cp -a --parents -t %s",
            shell_quote(scratch_dir())),
        0);
    assert_status(in_scratch("rm -r tests/exercises/0[2-9]-* tests/exercises/1*"), 0); // for speed
    put_old("solutions/01-mine.cu", solution);
    put_old("answers/01-mine/first-try.cu", secret);
    put_old("answers/01-mine/idea.h", secret);
    put_old("exercises/01-mine/exercise.ini", read_file("tests/exercises/01-reverse/exercise.ini"));
    put_old("exercises/01-mine/checks.inc", read_file("tests/exercises/01-reverse/harness.cu"));
    put_old("exercises/01-mine/harness.cu", "#include \"checks.inc\"\n");
    write_file(scratch_path("step01-hello-vecadd/exercises/01-mine.cu"),
               read_file("step01-hello-vecadd/exercises/01-reverse.cu"));
    put_old("assignment.txt", "\ufeff01-mine\r\n");
    assert_contains(make("grade").err, "01-mine in tests/grader/ is not used. Run: make migrate");
    assert_handout_has_no_answer();

    make("migrate");
    write_file(scratch_path("homework/01-mine.cu"), solution);
    CommandResult homework = make("homework");
    assert_contains(homework.out, "total = 10/10");
    assert_lacks(homework.err, "make migrate");
    assert_handout_has_no_answer();
    assert_contains(in_scratch("tar tf build/handout.tar.gz").out,
                    "tests/exercises/01-mine/checks.inc");
}
