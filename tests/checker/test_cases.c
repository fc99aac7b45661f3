// Every program in cases/ and stops/ gets the answer that its marks ask for.
#include <stdlib.h>

#include "cusim.h"
#include "findings.h"
#include "marks.h"
#include "support.h"

TestSuite(cases, .timeout = 300);

static int is_clean(const char *file) {
    return strncmp(file, "clean-", 6) == 0;
}

static int is_unseen(const char *file) {
    return strncmp(file, "unseen-", 7) == 0;
}

static int is_refused(const char *file) {
    return strncmp(file, "refused-", 8) == 0;
}

static int is_buggy(const char *file) {
    return !is_clean(file) && !is_unseen(file) && !is_refused(file);
}

// CASES=word runs only the cases that have the word in their paths.
static void skip_unless_chosen(const Case *test_case) {
    const char *path = format_text("%s/%s", test_case->folder, test_case->file);
    if (getenv("CASES") && !strstr(path, getenv("CASES"))) cr_skip_test("not in CASES");
}

static CommandResult build(const Case *test_case, const char *mode) {
    skip_unless_chosen(test_case);
    const char *cursor = case_source(test_case), *flags = next_mark(&cursor, "// FLAGS");
    return run_command("cd %s && \"$TEST_ROOT\"/build/cusim/bin/cusimcc %s %s %s -o %s",
                       test_case->folder, mode, test_case->file, flags ? flags : "",
                       shell_quote(scratch_path("case")));
}

static CommandResult run_built(void) {
    return run_command("%s", shell_quote(scratch_path("case")));
}

static CommandResult build_and_run(const Case *test_case, const char *mode) {
    assert_status(build(test_case, mode), 0);
    return run_built();
}

static void assert_says_all(const Case *test_case, CommandResult result) {
    const char *cursor = case_source(test_case);
    for (const char *text; (text = next_mark(&cursor, "// SAYS"));)
        assert_contains(format_text("%s%s", result.out, result.err), text + 1);
    cursor = case_source(test_case);
    for (const char *text; (text = next_mark(&cursor, "// NEVER SAYS"));)
        assert_lacks(result.err, text + 1);
}

static bool is_marked(const Case *test_case, Remark remark, const char *mark, const char *word) {
    if (strcmp(remark.file, test_case->file) != 0) return false;
    const char *rest = mark_on_line(case_source(test_case), remark.line, mark);
    return rest && strstr(rest, word);
}

static void assert_notes(const Case *test_case, CommandResult result) {
    const char *source = case_source(test_case);
    for (int line = 1; line <= (int)count_occurrences(source, "\n"); line++)
        if (mark_on_line(source, line, "// NOTE"))
            assert_contains(result.err, format_text("%s:%d: note: ", test_case->file, line));
}

// Most cases do not bother to free, so a leak counts only where it is what the case is about.
static bool next_finding(const Case *test_case, const char **cursor, const char *severity,
                         Remark *finding) {
    while (next_remark(cursor, severity, finding))
        if (strcmp(finding->kind, "leak") != 0 || strstr(case_source(test_case), "// WARN leak"))
            return true;
    return false;
}

ParameterizedTestParameters(cases, a_bug_is_named_once_at_its_line) {
    return find_cases("tests/checker/cases/*", is_buggy);
}

ParameterizedTest(Case *test_case, cases, a_bug_is_named_once_at_its_line) {
    if (strstr(case_source(test_case), "// NOT WITH CLANG") && uses_clang())
        cr_skip_test("the checker cannot see this with clang");
    CommandResult result = build_and_run(test_case, "");
    const char *shown = format_text("%s: %s", test_case->file, describe_result(result));
    bool warns = strstr(case_source(test_case), "// WARN");
    cr_assert_eq(result.status, warns ? 0 : CUSIM_EXIT_FINDING, "%s", shown);

    const char *cursor = result.err, *severity = warns ? "warning" : "error";
    const char *mark = warns ? "// WARN" : "// BUG";
    Remark finding;
    cr_assert(next_finding(test_case, &cursor, severity, &finding), "no finding in %s", shown);
    cr_assert(is_marked(test_case, finding, mark, finding.kind), "not as marked: %s", shown);
    cr_assert(!next_finding(test_case, &cursor, severity, &finding), "a second finding in %s",
              shown);
    assert_notes(test_case, result);
    assert_says_all(test_case, result);
    assert_contains(result.err, "\n  Usual cause: ");
    cr_assert_str_eq(run_built().err, result.err);
    if (strstr(case_source(test_case), "// BOTH MODES"))
        assert_status(build_and_run(test_case, "--fast"), CUSIM_EXIT_FINDING);
    if (strstr(case_source(test_case), "// RIGHT WITH --fast"))
        assert_status(build_and_run(test_case, "--fast"), 0);
}

ParameterizedTestParameters(cases, a_right_program_passes_in_both_modes) {
    return find_cases("tests/checker/cases/*", is_clean);
}

// Fast mode takes twice as long to build. So only `make test-full-checker` tries all of them in it.
ParameterizedTest(Case *test_case, cases, a_right_program_passes_in_both_modes) {
    static const char *const modes[] = {"", "--fast"};
    bool tries_fast = getenv("EVERY_CASE") || strlen(test_case->file) % 3 == 0;
    for (size_t i = 0; i < (tries_fast ? 2 : 1); i++) {
        CommandResult result = build_and_run(test_case, modes[i]);
        const char *cursor = result.err;
        Remark warning;
        cr_assert(result.status == 0 && !strstr(result.err, "error:") &&
                      !next_finding(test_case, &cursor, "warning", &warning),
                  "%s %s: %s", test_case->file, modes[i], describe_result(result));
        assert_says_all(test_case, result);
    }
}

ParameterizedTestParameters(cases, what_nvcc_refuses_is_refused_at_its_line) {
    return find_cases("tests/checker/cases/*", is_refused);
}

ParameterizedTest(Case *test_case, cases, what_nvcc_refuses_is_refused_at_its_line) {
    CommandResult result = build(test_case, "");
    const char *shown = format_text("%s: %s", test_case->file, describe_result(result));
    cr_assert_eq(result.status, 1, "%s", shown);
    size_t lines = 0;
    const char *cursor = result.err;
    for (Remark refusal, last = {0}; next_remark(&cursor, "error", &refusal); last = refusal) {
        cr_assert(is_marked(test_case, refusal, "// REFUSED", ""), "not as marked: %s", shown);
        lines += refusal.line != last.line;
    }
    cr_assert_eq(lines, count_occurrences(case_source(test_case), "// REFUSED"), "%s", shown);
    assert_says_all(test_case, result);
}

ParameterizedTestParameters(cases, a_bug_in_the_logic_shows_only_in_the_result) {
    return find_cases("tests/checker/cases/*", is_unseen);
}

ParameterizedTest(Case *test_case, cases, a_bug_in_the_logic_shows_only_in_the_result) {
    CommandResult result = build_and_run(test_case, "");
    cr_assert(result.status == 1 && !strstr(result.err, "error:"), "%s: %s", test_case->file,
              describe_result(result));
}

ParameterizedTestParameters(cases, what_is_not_simulated_stops_with_its_name) {
    return find_cases("tests/checker/stops", is_buggy);
}

static void assert_stops(const Case *test_case, const char *mode) {
    CommandResult result = build(test_case, mode);
    if (result.status == 0) result = run_built();
    cr_assert(result.status != 0 && !result.timed_out, "%s %s: %s", test_case->file, mode,
              describe_result(result));
    assert_says_all(test_case, result);
}

ParameterizedTest(Case *test_case, cases, what_is_not_simulated_stops_with_its_name) {
    assert_stops(test_case, "");
    if (strstr(case_source(test_case), "// BOTH MODES")) assert_stops(test_case, "--fast");
}
