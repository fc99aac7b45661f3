#include "reports.h"

#include <string.h>

static const json_t *check_result(const Student *student, size_t exercise, int check) {
    return json_array_get(json_object_get(student->results[exercise], "checks"), (size_t)check);
}

static const char *explanation(const json_t *check) {
    return check ? json_string_value(json_object_get(check, "why"))
                 : "Not graded: the time for the whole run was used up first.";
}

static void append_indented(Text *report, const char *text, int indent) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        append_text(report, "%*s%.*s\n", indent, "", length, text);
        text += length + (text[length] == '\n');
    }
}

static void append_exercise(Text *report, const Student *student, size_t e) {
    const Exercise *exercise = &exercises[e];
    const json_t *result = student->results[e];
    const char *score = format("%d/%d", score_of(result), exercise->points);
    append_text(report, "%s: %s  %s\n", exercise->name, is_graded(result) ? score : "not graded",
                exercise->title);
    if (!result || json_object_get(result, "problem")) {
        append_indented(report, explanation(check_result(student, e, 0)), 4);
        return;
    }
    const char *previous = "";
    for (int i = 0; i < exercise->check_count; i++) {
        const json_t *check = check_result(student, e, i);
        const char *why = explanation(check);
        int points = exercise->checks[i].points;
        append_text(report, "  %s %d/%d  %s\n", score_of(check) == points ? "pass" : "FAIL",
                    score_of(check), points, exercise->checks[i].title);
        append_indented(report, *why && strcmp(why, previous) == 0 ? "As above." : why, 7);
        previous = why;
    }
}

void print_exercise(const Student *student, size_t exercise) {
    Text report = {0};
    append_exercise(&report, student, exercise);
    fputs(report.bytes, stdout);
}

Text student_report(const Student *student) {
    Text report = {0};
    append_text(&report, "%s", student->notes);
    for (size_t e = 0; e < exercise_count; e++)
        if (student->is_assigned[e]) append_exercise(&report, student, e);
    Total total = total_of(student);
    if (total.maximum == 0) append_text(&report, "There is no answer to an exercise here.\n");
    if (total.ungraded > 0)
        append_text(&report, "total = not graded, since %d of the %d points are open\n",
                    total.ungraded, total.maximum);
    else
        append_text(&report, "total = %d/%d\n", total.score, total.maximum);
    return report;
}

void print_cohort(const Cohort *cohort) {
    for (size_t s = 0; s < cohort->count; s++) {
        const Student *student = &cohort->students[s];
        if (cohort->count > 1 || student->label.site)
            printf("%s== %s\n", s > 0 ? "\n" : "", student->name);
        fputs(student_report(student).bytes, stdout);
    }
}

static void append_list(Text *report, const char *heading, List list) {
    if (list.count > 0) append_text(report, "%s (%zu):\n", heading, list.count);
    for (size_t i = 0; i < list.count; i++)
        append_text(report, "  %s\n", printable(list.items[i], false));
}

static void append_column(Text *report, const Gradebook *gradebook, int points) {
    append_text(report, "%s: %zu mark%s in the column \"%s\"", gradebook->options.path,
                gradebook->entered_count, gradebook->entered_count == 1 ? "" : "s",
                printable(title_of(&gradebook->roster, gradebook->column.index), false));
    if (gradebook->maximum == 0)
        append_text(report, ", unscaled (out of %d), since the roster gives no maximum", points);
    else if (gradebook->maximum != points)
        append_text(report, ", scaled from %d points to %g", points, gradebook->maximum);
    append_text(report, "\n");
}

void print_summary(const Cohort *cohort, const Gradebook *gradebook, bool is_saved) {
    Text report = {0};
    List late = {0};
    for (size_t s = 0; s < cohort->count; s++)
        if (cohort->students[s].label.is_late) add_item(&late, cohort->students[s].name);
    append_list(&report, "Late", late);
    append_list(&report,
                gradebook->ambiguous.count ? "Handed in nothing, or is ambiguous below"
                                           : "Handed in nothing",
                gradebook->absent);
    append_list(&report, "Not on the roster", gradebook->unknown);
    append_list(&report, "Ambiguous on the roster, and so without a mark", gradebook->ambiguous);
    if (is_saved) {
        append_list(&report, "Marks that changed", gradebook->changed);
        append_list(&report, "No mark was entered for", gradebook->unmarked);
        append_list(&report, "Earlier marks that the new file does not have", gradebook->dropped);
    }
    append_list(&report, "Graded, but a draft that was never submitted", gradebook->drafts);
    if (is_saved) append_column(&report, gradebook, total_of(cohort->students).maximum);
    if (report.bytes) printf("\n%s", report.bytes);
}

static void add_tests(json_t *tests, const Student *student, size_t e, const char *prefix) {
    for (int i = 0; i < exercises[e].check_count; i++) {
        const Check *check = &exercises[e].checks[i];
        const json_t *result = check_result(student, e, i);
        json_t *test = json_pack("{ss si si ss ss ss ss}", "name",
                                 format("%s%s: %s", prefix, exercises[e].name, check->title),
                                 "score", score_of(result), "max_score", check->points, "status",
                                 score_of(result) == check->points ? "passed" : "failed", "output",
                                 explanation(result), "output_format", "text", "visibility",
                                 check->is_hidden ? "after_published" : "visible");
        if (!is_graded(student->results[e]))
            json_object_set_new(test, "extra_data", json_pack("{sb}", "not_graded", true));
        json_array_append_new(tests, test);
    }
}

Text results_json(const Cohort *cohort, const char *remark) {
    json_t *tests = json_array();
    int score = 0, ungraded = 0;
    Text notes = {0}, file = {0};
    append_text(&notes, "%s", remark);
    for (size_t s = 0; s < cohort->count; s++) {
        const Student *student = &cohort->students[s];
        for (size_t e = 0; e < exercise_count; e++)
            if (student->is_assigned[e])
                add_tests(tests, student, e, cohort->count > 1 ? format("%s/", student->name) : "");
        append_text(&notes, "%s", student->notes);
        score += total_of(student).score;
        ungraded += total_of(student).ungraded;
    }
    if (ungraded)
        append_text(&notes, "This score is not final: %d points were not graded.\n", ungraded);
    json_auto_t *results = json_pack("{si ss ss so}", "score", score, "output", notes.bytes,
                                     "output_format", "text", "tests", tests);
    const char *text = json_dumps(results, JSON_INDENT(2));
    if (!text) out_of_memory();
    append_text(&file, "%s\n", text);
    return file;
}
