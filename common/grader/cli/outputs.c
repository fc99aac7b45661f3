#include "outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grader/lms/scores_csv.h"
#include "reports.h"

static Outputs options;
static Gradebook gradebook;
static long long due_time; // YYYYMMDDhhmmss, as in Blackboard's file names
static bool has_failed;

static const char *folder_of(const char *path) {
    return format("%.*s.", (int)(basename(path) - path), path);
}

// Follows links, so that two names of one file compare equal. The file need not exist.
static const char *resolved(const char *path) {
    const char *real = realpath(path, NULL);
    if (real) return is_plain_file(real) && !starts_with(path, "/dev/") ? real : path;
    real = realpath(folder_of(path), NULL);
    return real ? format("%s/%s", real, basename(path)) : path;
}

static void require_writable(const char *path) {
    struct stat info;
    if (matches("\\.cu$", path) || is_archive_name(path))
        refuse("the report would overwrite %s", path);
    bool exists = stat(path, &info) == 0;
    if (exists && S_ISDIR(info.st_mode)) refuse("%s is a folder; name a file for the report", path);
    if (access(exists ? path : folder_of(path), W_OK) != 0)
        refuse("cannot write %s: %s", path, strerror(errno));
}

static long long parse_due_time(const char *text) {
    List part =
        match("^([0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9])([ T]([0-2][0-9]:[0-5][0-9]))?$", text);
    if (!part.items) refuse("--due takes a time such as \"2026-03-02 23:59\", not \"%s\"", text);
    const char *time = format("%s%s59", part.items[1], *part.items[4] ? part.items[4] : "2359");
    return strtoll(folded(time), NULL, 10);
}

void check_outputs(Outputs outputs) {
    options = outputs;
    GradebookOptions book = options.gradebook;
    if (book.path && !book.roster) refuse("--gradebook needs the LMS's export: add --roster FILE");
    if (book.column && !book.path) refuse("--column needs --gradebook");
    if (book.updates && !book.path && !options.csv) refuse("--update needs --csv or --gradebook");
    if (options.due) due_time = parse_due_time(options.due);
    // The first three are written. Only the last two may be the same file.
    const char *paths[] = {options.csv, options.json, book.path, book.roster};
    for (size_t i = 0; i < 3; i++) {
        if (!paths[i]) continue;
        require_writable(paths[i]);
        for (size_t other = i + 1; other < 4 && i < 2 && !starts_with(paths[i], "/dev/"); other++)
            if (paths[other] && strcmp(resolved(paths[i]), resolved(paths[other])) == 0)
                refuse("%s is named for two things; one would overwrite the other", paths[i]);
    }
    bool has_scores = options.csv && read_scores(resolved(options.csv)).row_count > 0;
    if (options.csv && book.updates && !has_scores && read_file(options.csv, 1).length > 0)
        refuse("%s cannot be updated: it lacks the columns student, total and max", options.csv);
    if (options.feedback && ((mkdir(options.feedback, 0777) != 0 && errno != EEXIST) ||
                             access(format("%s/.", options.feedback), W_OK) != 0))
        refuse("cannot write in %s: %s", options.feedback, strerror(errno));
}

void open_outputs(Cohort *cohort) {
    if (options.gradebook.roster) {
        gradebook = open_gradebook(options.gradebook, cohort);
        note_statuses(&gradebook, cohort);
    }
    for (Student *s = cohort->students; s < cohort->students + cohort->count; s++) {
        s->label.is_late |= due_time && s->label.site == BLACKBOARD && s->label.attempt > due_time;
        if (s->label.is_late) add_note(s, "Handed in late.");
    }
}

static bool save(const char *path, Text text) {
    if (text.bytes && write_file(path, text.bytes, text.length)) return true;
    warn("error: cannot write %s", printable(path, false));
    has_failed = true;
    return false;
}

// Copies the file to the first free name FILE.~N~, and says why.
static bool back_up(const char *path, const char *reason) {
    const char *copy = NULL;
    for (int number = 1; !copy || access(copy, F_OK) == 0; number++)
        copy = format("%s.~%d~", path, number);
    if (!save(copy, read_file(path, SIZE_MAX))) return false;
    warnx("warning: %s %s, and is kept as %s.", path, reason, copy);
    return true;
}

// Another run may have changed the file while we graded, so `update` must read it again. The lock
// is on the folder, because the file itself is replaced and may not exist yet.
static bool update_under_lock(const char *path, bool (*update)(const Cohort *),
                              const Cohort *cohort) {
    int folder = open(folder_of(resolved(path)), O_RDONLY | O_CLOEXEC);
    if (flock(folder, LOCK_EX) != 0) warn("warning: cannot lock %s against other runs", path);
    bool is_saved = update(cohort);
    if (folder >= 0) close(folder);
    return is_saved;
}

// Without --update the file is replaced, unless some answer has no mark in this run.
static bool save_scores(const Cohort *cohort) {
    Table scores = read_scores(resolved(options.csv));
    if (!options.gradebook.updates && count_ungraded(cohort) == 0) {
        if (has_more_students(&scores, cohort) &&
            !back_up(options.csv, "had more students than this run without --update"))
            return false;
        scores = (Table){0};
    } else if (!options.gradebook.updates && scores.row_count > 0) {
        warnx("%s keeps its earlier marks for what was not graded now.", options.csv);
    }
    enter_scores(&scores, cohort);
    return save(options.csv, table_bytes(&scores));
}

static bool save_gradebook(const Cohort *cohort) {
    const char *path = options.gradebook.path;
    gradebook = open_gradebook(options.gradebook, cohort);
    enter_marks(&gradebook, cohort);
    if (gradebook.dropped.count > 0 && !back_up(path, "had marks that the new file lacks"))
        return false;
    return save(path, table_bytes(&gradebook.roster.table));
}

void save_json(const Cohort *cohort, const char *remark) {
    save(options.json, results_json(cohort, remark));
}

static void save_feedback(const Cohort *cohort) {
    json_auto_t *used_paths = json_object();
    for (Student *s = cohort->students; s < cohort->students + cohort->count; s++) {
        char *name = format("%.200s", s->folder ? basename(s->name) : s->name);
        for (char *at = name; (at = strpbrk(at, "/\\:*?\"<>|"));)
            *at = '_';
        if (*name == '.' || *name == '-') *name = '_';
        const char *path = format("%s/%s.txt", options.feedback, name);
        for (int number = 2; json_object_get(used_paths, path); number++)
            path = format("%s/%s (%d).txt", options.feedback, name, number);
        json_object_set_new_nocheck(used_paths, path, json_true());
        bool keeps_earlier = count_ungraded(&(Cohort){s, 1}) > 0 && access(path, F_OK) == 0;
        if (!keeps_earlier && !save(path, student_report(s))) return;
    }
}

bool save_outputs(const Cohort *cohort, const char *remark) {
    const char *path = options.gradebook.path;
    if (options.csv) update_under_lock(options.csv, save_scores, cohort);
    if (options.json) save_json(cohort, remark);
    if (options.feedback) save_feedback(cohort);
    bool has_gradebook = path && update_under_lock(path, save_gradebook, cohort);
    print_summary(cohort, &gradebook, has_gradebook);
    return !has_failed;
}
