#include "answers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "archives.h"
#include "grader/support/result.h"
#include "grader/support/text_file.h"

enum { RANKS = 9, CLEARLY_LATER_SECONDS = 60 };

// A file, and what the names of its enclosing folders and archives tell about it.
typedef struct {
    const Node *node;
    Label label;
    int depth, folder_attempt;
    bool is_in_backup;
} File;

typedef struct {
    File *items;
    size_t count;
} Files;

static void add_files(Files *files, File file) {
    const Node *node = file.node;
    if (node->label.site) file.label = node->label;
    if (!node->is_folder || node->problem) {
        files->items = reallocate(files->items, (files->count + 1) * sizeof file);
        files->items[files->count++] = file;
    }
    // A student's own folder is named after the person, so its name does not indicate a version.
    if (file.depth++ > 0 || node->is_archive) {
        file.is_in_backup |= is_backup_name(node->name);
        file.folder_attempt += attempt_in(node->name);
    }
    for (file.node = node->first; file.node; file.node = file.node->next)
        add_files(files, file);
}

static Files files_of(const Student *student) {
    Files files = {0};
    for (size_t i = 0; i < student->part_count; i++)
        add_files(&files, (File){.node = student->parts[i]});
    return files;
}

static const char *text_of(const char *path) {
    const char *problem = NULL, *text = read_source(path, &problem);
    return text ? text : "";
}

// 03-any-size.txt could also be a written report.
static bool may_answer(const Node *node, size_t e) {
    bool is_meant = false;
    for (size_t i = 0; i < node->meaning.count; i++)
        is_meant |= node->meaning.meant[i] == (int)e;
    if (!is_meant || node->problem) return false;
    return node->meaning.likeness > OTHER_ENDING || matches("\\.(c|cc|cpp|cxx)$", node->name) ||
           strstr(text_of(node->path), format("%s(", exercises[e].function));
}

// A file that is named on the command line is graded, whatever its name is.
static bool is_backup(const Node *node) {
    return node->meaning.is_backup && (node->parent || node->label.site);
}

void mark_handed_in(const Student *student, bool handed_in[MOST_EXERCISES]) {
    Files files = files_of(student);
    for (const File *file = files.items; file < files.items + files.count; file++) {
        size_t e = (size_t)file->node->meaning.meant[0];
        if (file->node->meaning.count == 1 && !is_backup(file->node) && may_answer(file->node, e))
            handed_in[e] = true;
    }
}

static bool is_starter(const File *file, size_t e) {
    const char *starter = text_of(exercises[e].starter);
    return *starter && strcmp(text_of(file->node->path), starter) == 0;
}

// Positive if `one` should be graded, and negative if `other` should. Sets `why` to the reason.
static long long compare(const File *one, const File *other, size_t e, bool is_homework,
                         const char **why) {
    static const char *const merits[RANKS] = {"is in no folder of backups",
                                              "is not the untouched starter",
                                              "is a later attempt",
                                              "has the plainer name",
                                              "is a later attempt",
                                              "was uploaded later",
                                              "lies higher up",
                                              "is a later attempt",
                                              "has the exact name"};
    long long ranks[2][RANKS];
    for (int i = 0; i < 2; i++) {
        const File *file = i ? other : one;
        // Canvas's numbers also increase within one attempt, so they are weaker evidence.
        memcpy(ranks[i],
               (long long[RANKS]){!file->is_in_backup, is_homework || !is_starter(file, e),
                                  file->label.site == BLACKBOARD ? file->label.attempt : 0,
                                  file->node->meaning.likeness, attempt_in(file->node->name),
                                  file->label.attempt, -file->depth, file->folder_attempt,
                                  exercise_of_file(file->node->name) >= 0},
               sizeof ranks[i]);
    }
    for (int rank = 0; rank < RANKS; rank++)
        if (ranks[0][rank] != ranks[1][rank])
            return *why = merits[rank], ranks[0][rank] - ranks[1][rank];
    *why = "is the same";
    Text x = read_file(one->node->path, LARGEST_SOURCE),
         y = read_file(other->node->path, LARGEST_SOURCE);
    if (x.length == y.length && (x.length == 0 || memcmp(x.bytes, y.bytes, x.length) == 0))
        return -1;
    *why = "was saved later";
    long long later = one->node->changed - other->node->changed;
    bool have_one_name = strcasecmp(one->node->name, other->node->name) == 0;
    return have_one_name && llabs(later) > CLEARLY_LATER_SECONDS ? later : 0;
}

static void copy_into(const char *folder, const char *name, const Node *node) {
    char *path = format("%s/%s", folder, name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));)
        mkdir(format("%.*s", (int)(slash - path), path), 0700);
    Text text = read_file(node->path, LARGEST_SOURCE + 1);
    if (text.bytes && !write_file(path, text.bytes, text.length) && errno != ENAMETOOLONG &&
        errno != ENOTDIR && errno != EISDIR)
        die("cannot write %s: %s", path, strerror(errno));
}

// The header's path relative to the answer's folder, or NULL. An LMS download has no folders, so
// its headers count as being beside every answer.
static const char *way_to(const Node *header, const Node *answer) {
    if (header->label.site) return header->name;
    const char *way = header->name;
    for (const Node *up = header->parent; up != answer->parent; up = up->parent) {
        if (!up || answer->label.site) return NULL;
        way = format("%s/%s", up->name, way);
    }
    return way;
}

// Later copies overwrite earlier ones, but Blackboard keeps the attempts apart.
static int compare_headers(const void *one, const void *other, void *answer) {
    const File *x = one, *y = other;
    long long attempt = ((const File *)answer)->label.attempt;
    int order = (x->label.attempt == attempt) - (y->label.attempt == attempt);
    if (!order) order = attempt_in(x->node->name) - attempt_in(y->node->name);
    return order ? order
                 : (x->label.attempt > y->label.attempt) - (x->label.attempt < y->label.attempt);
}

// The answer's path. If the LMS renamed its headers, the path of a copy with the original names.
static const char *beside_headers(const File *answer, Files files) {
    Files headers = {reallocate(NULL, files.count * sizeof(File)), 0};
    bool needs_copy = answer->node->label.site; // or else it lies among its classmates' files
    for (const File *file = files.items; file < files.items + files.count; file++) {
        const Node *node = file->node;
        if (node->problem || !is_header_name(node->name) || !way_to(node, answer->node)) continue;
        headers.items[headers.count++] = *file;
        needs_copy |= node->label.site || strcmp(without_copy_number(node->name), node->name) != 0;
    }
    if (!needs_copy) return answer->node->path;
    qsort_r(headers.items, headers.count, sizeof(File), compare_headers, (void *)answer);
    const char *folder = new_unpacking_folder();
    for (const File *header = headers.items; header < headers.items + headers.count; header++) {
        const char *way = way_to(header->node, answer->node);
        copy_into(folder, way, header->node);
        copy_into(folder, without_copy_number(way), header->node);
    }
    copy_into(folder, answer->node->name, answer->node);
    return format("%s/%s", folder, answer->node->name);
}

// Returns why it is unclear which exercise this file answers, or NULL if it is clear.
static const char *doubt_about(const Student *student, const Node *node) {
    const char *names = "";
    int count = 0;
    for (size_t i = 0; i < node->meaning.count; i++)
        if (student->is_assigned[node->meaning.meant[i]])
            names = format("%s%s%s", names, count++ ? " or " : "",
                           exercises[node->meaning.meant[i]].name);
    if (is_backup(node)) return format("%s looks like a backup", node->shown);
    return count > 1 ? format("%s is ambiguous: it may be %s", node->shown, names) : NULL;
}

static void choose(Student *student, size_t e, Files files, bool is_homework) {
    const File *best = NULL, *rival = NULL;
    const char *doubt = NULL, *why = NULL;
    for (const File *file = files.items; file < files.items + files.count; file++) {
        if (!may_answer(file->node, e)) continue;
        if (doubt_about(student, file->node)) {
            doubt = doubt_about(student, file->node);
            continue;
        }
        long long order = best ? compare(file, best, e, is_homework, &why) : 1;
        if (order > 0) best = file, rival = NULL;
        if (order == 0) rival = file;
    }
    if (rival)
        doubt = format("it is ambiguous whether %s or %s is the answer", best->node->shown,
                       rival->node->shown);
    if (rival || (doubt && !best)) {
        student->results[e] = ungraded_result(
            &exercises[e], format("%s. Name the right one %s.cu", doubt, exercises[e].name));
        return;
    }
    if (!best) return;
    student->files[e] = beside_headers(best, files);
    student->label.is_late |= best->label.is_late;
    if (best->label.attempt > student->label.attempt) student->label.attempt = best->label.attempt;
    if (exercise_of_file(best->node->name) < 0)
        add_note(student, format("%s: graded as %s.cu.", best->node->shown, exercises[e].name));
    for (const File *file = files.items; file < files.items + files.count; file++) {
        if (file == best || !may_answer(file->node, e)) continue;
        compare(best, file, e, is_homework, &why);
        if (doubt_about(student, file->node))
            why = is_backup(file->node) ? "is no backup" : "has the plainer name";
        add_note(student, format("%s: skipped in favour of %s, which %s.", file->node->shown,
                                 best->node->shown, why));
    }
}

// Lists the files that might be answers, but are not graded.
static const char *why_unread(const Student *student, const Node *node) {
    if (node->problem)
        return node->is_folder || node->meaning.count ? format("skipped, since %s.", node->problem)
                                                      : NULL;
    if (is_header_name(node->name) || !*node->name) return NULL;
    bool has_assignment = memchr(student->is_assigned, true, sizeof student->is_assigned);
    for (size_t i = 0; i < node->meaning.count; i++) {
        size_t e = (size_t)node->meaning.meant[i];
        if (student->is_assigned[e] ? may_answer(node, e)
                                    : has_assignment && node->meaning.count == 1)
            return NULL; // it has been weighed, or belongs to another week
    }
    int like = exercise_like(node->name);
    bool is_source = matches("\\.cu([^a-z]|$)", node->name) || !node->parent;
    if (like >= 0 && (is_source || (student->is_assigned[like] && !student->files[like])))
        return format("no exercise has this file name. Rename it to %s.cu, if it is that source.",
                      exercises[like].name);
    return is_source ? "no exercise has this file name. ./grade --list names them all." : NULL;
}

void choose_answers(Student *student, bool is_homework) {
    Files files = files_of(student);
    student->label.attempt = 0, student->label.is_late = false;
    for (size_t e = 0; e < exercise_count; e++)
        if (student->is_assigned[e]) choose(student, e, files, is_homework);
    for (const File *file = files.items; file < files.items + files.count; file++) {
        const char *why = why_unread(student, file->node);
        if (why) add_note(student, format("%s: %s", file->node->shown, why));
        student->has_unread |= why != NULL;
    }
}
