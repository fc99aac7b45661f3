#include "outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grader/lms/scores.h"
#include "grader/submissions/answers.h"
#include "pool.h"
#include "reports.h"

static Outputs wanted;
static Gradebook gradebook;
static Table scores;
static long long due;
static bool has_failed;

static const char *folder_of(const char *path) {
    return format("%.*s.", (int)(basename(path) - path), path);
}

// Through any link, so that the file is replaced whole, and two names for one file are seen.
static const char *resolved(const char *path) {
    const char *real = realpath(path, NULL);
    if (real) return is_plain_file(real) && !starts_with(path, "/dev/") ? real : path;
    real = realpath(folder_of(path), NULL);
    return real ? format("%s/%s", real, basename(path)) : path;
}

static void require_writable(const char *path) {
    struct stat about;
    if (matches("\\.cu$", path) || is_archive_name(path))
        refuse("the report would overwrite %s", path);
    bool exists = stat(path, &about) == 0;
    if (exists && S_ISDIR(about.st_mode))
        refuse("%s is a folder; name a file for the report", path);
    if (access(exists ? path : folder_of(path), W_OK) != 0)
        refuse("cannot write %s: %s", path, strerror(errno));
}

static void read_due(const char *text) {
    List part =
        match("^([0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9])([ T]([0-2][0-9]:[0-5][0-9]))?$", text);
    if (!part.items) refuse("--due takes a time such as \"2026-03-02 23:59\", not \"%s\"", text);
    const char *time = format("%s%s59", part.items[1], *part.items[4] ? part.items[4] : "2359");
    due = strtoll(folded(time), NULL, 10);
}

void check_outputs(Outputs outputs) {
    wanted = outputs;
    GradebookOptions book = wanted.gradebook;
    if (book.path && !book.roster) refuse("--gradebook needs the site's export: add --roster FILE");
    if (book.column && !book.path) refuse("--column needs --gradebook");
    if (book.updates && !book.path && !wanted.csv) refuse("--update needs --csv or --gradebook");
    if (wanted.due) read_due(wanted.due);
    const char *paths[] = {wanted.csv, wanted.json, book.path, book.roster};
    for (size_t i = 0; i < 3; i++) {
        if (!paths[i]) continue;
        require_writable(paths[i]);
        for (size_t other = i + 1; other < 4 && i < 2 && !starts_with(paths[i], "/dev/"); other++)
            if (paths[other] && strcmp(resolved(paths[i]), resolved(paths[other])) == 0)
                refuse("%s is named for two things; one would overwrite the other", paths[i]);
    }
    if (wanted.csv) scores = read_scores(resolved(wanted.csv));
    if (wanted.csv && book.updates && scores.count == 0 && read_file(wanted.csv, 1).length > 0)
        refuse("%s cannot be updated: it lacks the columns student, total and max", wanted.csv);
    if (wanted.feedback && ((mkdir(wanted.feedback, 0777) != 0 && errno != EEXIST) ||
                            access(format("%s/.", wanted.feedback), W_OK) != 0))
        refuse("cannot write in %s: %s", wanted.feedback, strerror(errno));
}

void open_outputs(Cohort *cohort) {

    if (wanted.gradebook.roster) gradebook = open_gradebook(wanted.gradebook, cohort);
    for (Student *student = cohort->students; student < cohort->students + cohort->count;
         student++) {
        student->label.is_late |=
            due && student->label.site == BLACKBOARD && student->label.attempt > due;
        if (student->label.is_late) add_note(student, "Handed in late.");
    }
}

static bool save(const char *path, Text text) {
    if (write_file(resolved(path), text.bytes, text.length)) return true;
    warn("error: cannot write %s", printable(path, false));
    has_failed = true;
    return false;
}

static Text text_of(const char *string) {
    return (Text){.bytes = (char *)string, .length = strlen(string)};
}

void save_json(const Cohort *cohort, const char *remark) {
    save(wanted.json, text_of(results_json(cohort, remark)));
}

// --csv replaces its file. But the marks in it outlast a run that fails, or that is of only some.
static void save_scores(const Cohort *cohort) {
    if (!wanted.gradebook.updates && count_ungraded(cohort) == 0) {
        if (has_more_students(&scores, cohort)) {
            const char *copy = NULL;
            for (int number = 1; !copy || access(copy, F_OK) == 0; number++)
                copy = format("%s.~%d~", wanted.csv, number);
            if (!save(copy, table_bytes(&scores))) return;
            warnx(
                "warning: %s had more students than this run, and is kept as %s. --update changes "
                "only some rows.",
                wanted.csv, copy);
        }
        scores = (Table){0};
    } else if (!wanted.gradebook.updates && scores.count > 0) {
        warnx("%s keeps its earlier marks for what was not graded now.", wanted.csv);
    }
    enter_scores(&scores, cohort);
    save(wanted.csv, table_bytes(&scores));
}

static void save_feedback(const Cohort *cohort) {
    json_auto_t *taken = json_object();
    for (Student *student = cohort->students; student < cohort->students + cohort->count;
         student++) {
        char *name = format("%.200s", student->folder ? basename(student->name) : student->name);
        for (char *at = name; (at = strpbrk(at, "/\\:*?\"<>|"));)
            *at = '_';
        if (*name == '.' || *name == '-') *name = '_';
        const char *path = format("%s/%s.txt", wanted.feedback, name);
        for (int number = 2; json_object_get(taken, path); number++)
            path = format("%s/%s (%d).txt", wanted.feedback, name, number);
        json_object_set_new_nocheck(taken, path, json_true());
        if (count_ungraded(&(Cohort){student, 1}) > 0 && access(path, F_OK) == 0) continue;
        if (!save(path, text_of(student_report(student)))) return;
    }
}

// Excel takes a file for UTF-8 only if it starts with a byte order mark, which the sites accept.
static const char *save_gradebook(const Cohort *cohort) {
    const char *summary = enter_marks(&gradebook, cohort);
    Table *table = &gradebook.book.table;
    Text text = table_bytes(table);
    table->has_mark |= !table->encoding && convert(text, "UTF-8", "UTF-16").bytes &&
                       !convert(text, "UTF-8", "ASCII").bytes;
    return save(wanted.gradebook.path, table_bytes(table)) ? summary : "";
}

bool save_outputs(const Cohort *cohort, const char *remark) {
    const char *marks = wanted.gradebook.path ? save_gradebook(cohort) : "";
    if (wanted.csv) save_scores(cohort);
    if (wanted.json) save_json(cohort, remark);
    if (wanted.feedback) save_feedback(cohort);
    List late = {0};
    for (size_t s = 0; s < cohort->count; s++)
        if (cohort->students[s].label.is_late) add_item(&late, cohort->students[s].name);
    const char *summary =
        format("%s%s%s", listed("Late", late),
               wanted.gradebook.roster ? attendance(&gradebook, cohort) : "", marks);
    if (*summary) printf("\n%s", summary);
    return !has_failed;
}
