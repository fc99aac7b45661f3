#include "homework.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grader/scoring/headers.h"
#include "grader/scoring/judge.h"
#include "grader/support/text_file.h"
#include "reports.h"

// The makefile deletes these cached results whenever a harness changes.
static const char *memory_path(const char *folder, const Exercise *exercise) {
    const char *path = format("%s/build/grader/%s", course_root(), folder);
    mkdir(path, 0777);
    return format("%s/%s", path, exercise->name);
}

static const char *find_answer(const char *folder, const Exercise *exercise) {
    List names = list_folder(folder);
    for (size_t i = 0; i < names.count; i++)
        if (exercise_of_file(names.items[i]) == exercise - exercises)
            return format("%s/%s", folder, names.items[i]);
    return NULL;
}

const char *answer_in(const char *folder, const Exercise *exercise) {
    const char *path = find_answer(folder, exercise);
    if (path) return path;
    mkdir(folder, 0777);
    path = format("%s/%s.cu", folder, exercise->name);
    if (!write_text(path, read_course_file(exercise->starter)))
        die("cannot copy %s to %s: %s", exercise->starter, folder, strerror(errno));
    return path;
}

void hand_out_starters(const char *folder, const bool *chosen) {
    for (size_t e = 0; e < exercise_count; e++)
        if (!chosen || chosen[e]) answer_in(folder, &exercises[e]);
}

// A hash of each answer from before grading, since the student may edit it in the meantime.
static struct {
    json_t *inputs;
    bool is_untouched;
} before[MOST_EXERCISES];

static bool is_not_started(size_t e) {
    return before[e].is_untouched && strcmp(exercises[e].kind, "bug") != 0;
}

static json_t *inputs_of(const Student *student, size_t e) {
    const char *problem = NULL;
    json_t *files = read_with_headers(student->files[e], "answer", &problem);
    const char *ini = read_source(format("%s/exercise.ini", exercises[e].folder), &problem);
    json_object_set_new(files, "exercise", json_string(problem ? problem : ini));
    return files;
}

void recall_results(Student *student) {
    for (size_t e = 0; e < exercise_count; e++) {
        if (!student->is_assigned[e] || !student->files[e]) continue;
        const char *starter = NULL;
        if (access(exercises[e].starter, R_OK) == 0)
            starter = read_course_file(exercises[e].starter);
        before[e].inputs = inputs_of(student, e);
        const char *answer = json_string_value(json_object_get(before[e].inputs, "answer"));
        before[e].is_untouched = answer && starter && strcmp(answer, starter) == 0;
        json_auto_t *memory = json_load_file(memory_path("passed", &exercises[e]), 0, NULL);
        if (is_not_started(e))
            student->results[e] = zero_result(&exercises[e], "Not started.");
        else if (json_equal(json_object_get(memory, "inputs"), before[e].inputs))
            student->results[e] = json_incref(json_object_get(memory, "result"));
    }
}

static bool is_solved(const Student *student, size_t e) {
    return score_of(student->results[e]) == exercises[e].points;
}

static void remember(const Student *student, size_t e) {
    if (!is_graded(student->results[e]) || is_not_started(e)) return;
    if (!is_solved(student, e) && !before[e].is_untouched) return;
    json_auto_t *now = inputs_of(student, e);
    json_auto_t *memory = json_pack("{sO sO}", "inputs", now, "result", student->results[e]);
    if (json_equal(now, before[e].inputs))
        json_dump_file(memory, memory_path("passed", &exercises[e]), 0);
}

// The first failure's reason, without the description of its test case.
static void print_symptom(const json_t *result) {
    const json_t *checks = json_object_get(result, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++) {
        const char *why = json_string_value(json_object_get(json_array_get(checks, i), "why"));
        if (!*why) continue;
        if (starts_with(why, "With ") && strstr(why, ":\n")) why = strstr(why, ":\n") + 2;
        printf("%15s%s\n", "", first_lines(why, 1));
        return;
    }
}

static const char *state_of(const Student *student, size_t e) {
    if (is_not_started(e)) return "not started";
    if (!is_graded(student->results[e])) return "not graded";
    return format("%d/%d", score_of(student->results[e]), exercises[e].points);
}

void print_progress(const Student *student) {
    size_t next = 0;
    while (next < exercise_count && (!student->is_assigned[next] || is_solved(student, next)))
        next++;
    bool is_explained[MOST_EXERCISES] = {false};
    fputs(student->notes, stdout);
    for (size_t e = 0; e < exercise_count; e++) {
        if (!student->is_assigned[e]) continue;
        printf("  %-12s %-20s %-7s %3d min  %s\n", state_of(student, e), exercises[e].name,
               exercises[e].kind, exercises[e].minutes, exercises[e].title);
        remember(student, e);
        if (is_solved(student, e) || is_not_started(e)) continue;
        is_explained[e] = e == next || !before[e].is_untouched;
        if (!is_explained[e]) print_symptom(student->results[e]);
    }
    printf("total = %d/%d\n", total_of(student).score, total_of(student).maximum);
    for (size_t e = 0; e < exercise_count; e++) {
        if (!is_explained[e]) continue;
        putchar('\n');
        print_exercise(student, e);
    }
    if (next == exercise_count)
        puts("All solved.");
    else
        printf("\nnext = %s, after %s/README.md\n"
               "  The task is at the top of the file. Stuck? make hint EX=%s\n",
               student->files[next] ? student->files[next] : exercises[next].name,
               exercises[next].chapter, exercises[next].name);
}

void print_next_hint(const char *name) {
    const Exercise *exercise = one_exercise(name);
    const char *path = memory_path("hints", exercise), *seen = read_file(path, 16).bytes;
    int count = 1 + (seen ? (int)strtol(seen, NULL, 10) : 0);
    if (count < 1 || count > exercise->hint_count) count = exercise->hint_count;
    write_text(path, format("%d\n", count));
    for (int i = 0; i < count; i++)
        printf("Hint %d of %d: %s\n", i + 1, exercise->hint_count, exercise->hints[i]);
    if (count < exercise->hint_count) puts("Ask again for the next.");
}

void print_exercise_list(const bool *chosen) {
    for (size_t e = 0; e < exercise_count; e++)
        if (!chosen || chosen[e])
            printf("%-20s %-7s %3d min %3d points  %s\n", exercises[e].name, exercises[e].kind,
                   exercises[e].minutes, exercises[e].points, exercises[e].title);
}
