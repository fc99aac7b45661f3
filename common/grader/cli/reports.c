#include "reports.h"

#include <string.h>

#include "grader/support/result.h"

static const char NOT_REACHED[] = "Not graded: the time for the whole run was used up first.";

static const json_t *check_of(const Student *student, size_t exercise, int check) {
    return json_array_get(json_object_get(student->results[exercise], "checks"), (size_t)check);
}

static const char *why_of(const json_t *check) {
    return check ? json_string_value(json_object_get(check, "why")) : NOT_REACHED;
}

static void print_indented(FILE *out, const char *text, int indent) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        fprintf(out, "%*s%.*s\n", indent, "", length, text);
        text += length + (text[length] == '\n');
    }
}

static void report_exercise(FILE *out, const Student *student, size_t e) {
    const Exercise *exercise = &exercises[e];
    const json_t *result = student->results[e];
    fprintf(out, "%s: %s  %s\n", exercise->name,
            is_graded(result) ? format("%d/%d", score_of(result), exercise->points) : "not graded",
            exercise->title);
    if (!result || json_object_get(result, "problem")) {
        print_indented(out, why_of(check_of(student, e, 0)), 4);
        return;
    }
    for (int i = 0; i < exercise->check_count; i++) {
        const json_t *check = check_of(student, e, i);
        int points = exercise->checks[i].points;
        fprintf(out, "  %s %d/%d  %s\n", score_of(check) == points ? "pass" : "FAIL",
                score_of(check), points, exercise->checks[i].title);
        bool is_repeat = i > 0 && *why_of(check) &&
                         strcmp(why_of(check), why_of(check_of(student, e, i - 1))) == 0;
        print_indented(out, is_repeat ? "As above." : why_of(check), 7);
    }
}

void print_exercise(const Student *student, size_t exercise) {
    report_exercise(stdout, student, exercise);
}

const char *student_report(const Student *student) {
    Text text = {0};
    FILE *out = open_memstream(&text.bytes, &text.length);
    if (!out) die("out of memory");
    fputs(student->notes, out);
    for (size_t e = 0; e < exercise_count; e++)
        if (student->is_assigned[e]) report_exercise(out, student, e);
    Total total = total_of(student);
    if (total.maximum == 0) fputs("There is no answer to an exercise here.\n", out);
    if (total.ungraded > 0)
        fprintf(out, "total = not graded, since %d of the %d points are open\n", total.ungraded,
                total.maximum);
    else
        fprintf(out, "total = %d/%d\n", total.score, total.maximum);
    if (fclose(out) != 0) die("out of memory");
    return text.bytes;
}

void print_cohort(const Cohort *cohort) {
    for (size_t s = 0; s < cohort->count; s++) {
        const Student *student = &cohort->students[s];
        if (cohort->count > 1 || student->label.site)
            printf("%s== %s\n", s > 0 ? "\n" : "", student->name);
        fputs(student_report(student), stdout);
    }
}

const char *listed(const char *heading, List items) {
    Text text = {0};
    FILE *out = open_memstream(&text.bytes, &text.length);
    if (!out) die("out of memory");
    if (items.count > 0) fprintf(out, "%s (%zu):\n", heading, items.count);
    for (size_t i = 0; i < items.count; i++)
        fprintf(out, "  %s\n", printable(items.items[i], false));
    if (fclose(out) != 0) die("out of memory");
    return text.bytes;
}

static void add_tests(json_t *tests, const Student *student, size_t e, const char *prefix) {
    for (int i = 0; i < exercises[e].check_count; i++) {
        const Check *check = &exercises[e].checks[i];
        const json_t *result = check_of(student, e, i);
        json_t *test = json_pack("{ss si si ss ss ss ss}", "name",
                                 format("%s%s: %s", prefix, exercises[e].name, check->title),
                                 "score", score_of(result), "max_score", check->points, "status",
                                 score_of(result) == check->points ? "passed" : "failed", "output",
                                 why_of(result), "output_format", "text", "visibility",
                                 check->is_hidden ? "after_published" : "visible");
        if (!is_graded(student->results[e]))
            json_object_set_new(test, "extra_data", json_pack("{sb}", "not_graded", true));
        json_array_append_new(tests, test);
    }
}

const char *results_json(const Cohort *cohort, const char *remark) {
    json_t *tests = json_array();
    int score = 0, ungraded = 0;
    Text output = {0};
    FILE *notes = open_memstream(&output.bytes, &output.length);
    if (!notes) die("out of memory");
    fputs(remark, notes);
    for (size_t s = 0; s < cohort->count; s++) {
        const Student *student = &cohort->students[s];
        for (size_t e = 0; e < exercise_count; e++)
            if (student->is_assigned[e])
                add_tests(tests, student, e, cohort->count > 1 ? format("%s/", student->name) : "");
        fputs(student->notes, notes);
        score += total_of(student).score;
        ungraded += total_of(student).ungraded;
    }
    if (ungraded) fprintf(notes, "This score is not final: %d points were not graded.\n", ungraded);
    if (fclose(notes) != 0) die("out of memory");
    json_auto_t *results = json_pack("{si ss ss so}", "score", score, "output", output.bytes,
                                     "output_format", "text", "tests", tests);
    const char *text = json_dumps(results, JSON_INDENT(2));
    if (!text) die("out of memory");
    return format("%s\n", text);
}
