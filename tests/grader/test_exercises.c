// Each exercise: the starter fails, right answers pass, and wrong ones are told why.
#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <ctype.h>
#include <glob.h>
#include <libgen.h>

#include "grading.h"

TestSuite(exercises, .timeout = 600);

typedef struct {
    char name[64];
} Exercise;

static glob_t paths_like(const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    return found;
}

static const char *last_part(const char *path) {
    return strrchr(path, '/') + 1;
}

static struct criterion_test_params all_exercises(void) {
    static Exercise all[128];
    glob_t found = paths_like("tests/exercises/*/exercise.ini");
    size_t count = found.gl_pathc < 128 ? found.gl_pathc : 128;
    for (size_t i = 0; i < count; i++)
        snprintf(all[i].name, sizeof all[i].name, "%s", last_part(dirname(found.gl_pathv[i])));
    globfree(&found);
    return cr_make_param_array(Exercise, all, count);
}

static void assert_wrong_answer(Grading grading, const char *folder, const char *exercise) {
    const char *prefix = format_text("%s/", last_part(folder));
    const char *output = format_text("%s %s", exercise, output_for(grading, prefix));
    cr_expect_lt(score_for(grading, prefix), most_for(grading, prefix), "%s", output);
    char *rest = read_file(format_text("%s/says.txt", folder));
    if (!strstr(rest, "does not compile")) assert_lacks(output, "does not compile");
    for (const char *text; (text = strsep(&rest, "\n"));)
        cr_expect(strstr(output, text), "expected \"%s\" in %s", text, output);
    assert_contains(output, format_text("%s.cu:", exercise));
}

static void keep_only_the_first_wrong_answer(void) {
    assert_status(
        in_scratch(
            "cd class && first=$(sed -n 's/^\\[\\(.*\\)\\].*/\\1/p' wrong.txt | head -n 1) && "
            "find starter right-* wrong-* -prune ! -name \"wrong-$first\" -exec rm -r {} +"),
        0);
}

ParameterizedTestParameters(exercises, every_known_answer_gets_its_verdict) {
    return all_exercises();
}

ParameterizedTest(Exercise *exercise, exercises, every_known_answer_gets_its_verdict) {
    solution_of(exercise->name);
    assert_status(run_command("sh common/grader/tools/answers.sh %s %s", exercise->name,
                              shell_quote(scratch_path("class"))),
                  0);
    cr_assert_geq(count_occurrences(in_scratch("ls class").out, "wrong-"), 3);
    if (!tries_every_answer()) keep_only_the_first_wrong_answer();
    Grading grading = grade("--jobs 1 class");
    int most = most_for(grading, "solution/");
    cr_expect_eq(score_for(grading, "solution/"), most, "%s", output_for(grading, "solution/"));
    if (tries_every_answer()) {
        const char *starter = output_for(grading, "starter/");
        cr_expect_eq(score_for(grading, "right-"), most_for(grading, "right-"), "%s %s",
                     exercise->name, output_for(grading, "right-"));
        cr_expect_leq(score_for(grading, "starter/"), most / 2, "%s %s", exercise->name, starter);
        assert_lacks(starter, "does not compile");
        assert_lacks(starter, "cannot find");
    }

    glob_t wrong = paths_like(scratch_path("class/wrong-*"));
    cr_assert_geq(wrong.gl_pathc, 1);
    for (size_t i = 0; i < wrong.gl_pathc; i++)
        assert_wrong_answer(grading, wrong.gl_pathv[i], exercise->name);
    globfree(&wrong);
}

Test(exercises, every_solution_passes_on_a_gpu) {
    solution_of("03-any-size");
    if (!on_gpu()) cr_skip_test("there is no GPU");
    struct criterion_test_params all = all_exercises();
    for (size_t i = 0; i < all.length; i++) {
        CommandResult result =
            run_command("build/grader/gpu/solution-%s", ((Exercise *)all.params)[i].name);
        cr_expect(result.status == 0 || strstr(result.out, "this exercise needs a"), "%s",
                  describe_result(result));
    }
}

Test(exercises, starters_follow_from_solutions) {
    solution_of("03-any-size");
    assert_status(run_command("sh common/grader/tools/starters.sh --check"), 0);
}

static void assert_section(const char *exercise, const char *heading) {
    bool elsewhere = isdigit((unsigned char)*heading) && strchr(heading, ':') == heading + 2;
    const char *number = elsewhere ? heading : exercise;
    const char *chapter =
        run_command("cat step%.2s-*/README.md docs/projects/%.2s-*/README.md | tr -d '\\r'", number,
                    number)
            .out;
    cr_expect(strstr(chapter, format_text("# %s\n", elsewhere ? heading + 4 : heading)),
              "%s says to reread \"%s\", but the chapter has no such heading", exercise, heading);
}

Test(exercises, every_section_to_reread_exists) {
    struct criterion_test_params all = all_exercises();
    for (size_t i = 0; i < all.length; i++) {
        const char *name = ((Exercise *)all.params)[i].name;
        char *rest = format_text("%s", run_command("%s --text tests/exercises/%s/exercise.ini | "
                                                   "sed -n 's/\\s*$//; s/^\\s*reread[^=]*=\\s*//p'",
                                                   grader(), name)
                                           .out);
        cr_assert_str_not_empty(rest);
        for (const char *heading; (heading = strsep(&rest, "\n")) && *heading;)
            assert_section(name, heading);
    }
}

Test(exercises, each_chapter_has_one_of_each_kind) {
    static const char *const kinds[] = {"write", "bug", "further"};
    size_t chapters = 8 + paths_like("docs/projects/*/main.cu").gl_pathc;
    for (size_t chapter = 1; chapter <= chapters; chapter++) {
        CommandResult list = run_command("%s --list --only %zu", grader(), chapter);
        assert_status(list, 0);
        for (size_t i = 0; i < 3; i++)
            assert_contains(list.out, format_text(" %-7s ", kinds[i]));
    }
}
