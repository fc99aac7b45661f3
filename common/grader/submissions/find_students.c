#include "find_students.h"

#include <locale.h>
#include <string.h>

#include "answers.h"

// Parts with the same key belong to one student, who may appear in two downloads.
static Student *add_part(Cohort *cohort, const char *key, const char *name, const Node *part) {
    static json_t *places;
    if (!places) places = json_object();
    key = printable(key, false);
    if (cohort->count == 0 || !json_object_get(places, key)) {
        json_object_set_new(places, key, json_integer((json_int_t)cohort->count));
        cohort->students = reallocate(cohort->students, (cohort->count + 1) * sizeof(Student));
        cohort->students[cohort->count++] = (Student){.name = printable(name, false), .notes = ""};
    }
    Student *student = &cohort->students[json_integer_value(json_object_get(places, key))];
    student->parts = reallocate(student->parts, (student->part_count + 1) * sizeof(Node *));
    student->parts[student->part_count++] = part;
    return student;
}

static Student *add_labelled(Cohort *cohort, Label label, const Node *part) {
    const char *name =
        label.site == BLACKBOARD ? label.id : format("%s_%s", label.person, label.id);
    Student *student = add_part(cohort, format("site %d %s", label.site, name), name, part);
    student->label = label;
    return student;
}

// ann/, ann.zip and ann (1).zip are all Ann's, and so is ann_03-any-size.cu beside them.
static const char *owner_of(const Node *node) {
    if (node->is_folder && !node->is_archive) return node->name;
    const char *name = node->is_archive ? stem_of(node->name) : node->meaning.prefix;
    List tail = match("( ?\\([0-9]+\\)|[ _.-]+)$", name);
    return tail.items ? format("%.*s", (int)(strlen(name) - strlen(tail.items[0])), name) : name;
}

static void add_owned(Cohort *cohort, const Node *node) {
    const char *name = *owner_of(node) ? owner_of(node) : node->name;
    add_part(cohort, format("%s/%s", node->parent ? node->parent->shown : node->shown, name), name,
             node);
}

static bool holds_answer(const Node *top) {
    for (const Node *node = top; node; node = next_under(top, node))
        if (node->meaning.count > 0) return true;
    return false;
}

static bool has_own_answer(const Node *folder) {
    for (const Node *child = folder->first; child; child = child->next)
        if (child->meaning.count > 0 && child->meaning.likeness > OTHER_ENDING) return true;
    return false;
}

// The largest number of students in a folder who answer the same exercise. Folders such as v1/ and
// v2/ are versions, not students.
static size_t most_alike(const Node *folder, bool counts_files) {
    size_t answers[MOST_EXERCISES] = {0}, most = 0;
    json_auto_t *seen = json_object();
    for (const Node *child = folder->first; child && !folder->is_course; child = child->next) {
        if (!child->is_folder && (!counts_files || child->meaning.count == 0)) continue;
        const char *owner = owner_of(child);
        if (!*owner || is_version_name(owner)) continue;
        for (const Node *node = child; node; node = next_under(child, node)) {
            if (node->meaning.count != 1) continue;
            int e = node->meaning.meant[0];
            const char *key = format("%d %s", e, owner);
            if (json_object_get(seen, key)) continue;
            json_object_set_new(seen, key, json_true());
            if (++answers[e] > most) most = answers[e];
        }
    }
    return most;
}

// Three folders that answer the same exercise belong to three students. Two may belong to one
// student. They count as two only if most sibling folders are similar, and none looks like a single
// student's.
static bool is_group(const Node *folder, bool is_two_enough);

static bool has_sections(const Node *folder) {
    size_t answering = 0, groups = 0;
    bool has_student = false;
    for (const Node *child = folder->first; child; child = child->next) {
        if (!child->is_folder || !holds_answer(child)) continue;
        answering++;
        groups += is_group(child, true);
        has_student |= has_own_answer(child);
    }
    return groups > 0 && 2 * groups >= answering && !has_student;
}

static bool is_group(const Node *folder, bool is_two_enough) {
    if (most_alike(folder, true) >= 3) return true;
    if (has_own_answer(folder) || folder->is_course) return false;
    return is_two_enough && (most_alike(folder, false) == 2 || has_sections(folder));
}

// A folder holds a class if it has no answers of its own, or if two students in it answer the same
// exercise.
static bool is_class(const Node *folder) {
    size_t folders = 0, archives = 0;
    for (const Node *child = folder->first; child; child = child->next) {
        folders += child->is_folder && !child->is_archive;
        archives += child->is_archive && !is_version_name(child->name) &&
                    meaning_of(stem_of(child->name)).count == 0;
    }
    if (most_alike(folder, true) >= 2) return true;
    return !has_own_answer(folder) && !folder->is_course &&
           (folders > 0 || archives > 1 || has_sections(folder));
}

static void add_class(Cohort *cohort, const Node *folder) {
    bool is_divided = has_sections(folder);
    for (const Node *child = folder->first; child; child = child->next) {
        if (child->is_folder && (is_divided ? holds_answer(child) : is_group(child, false)))
            add_class(cohort, child);
        else if (child->is_folder || (child->meaning.count > 0 && *owner_of(child)))
            add_owned(cohort, child);
        else if (child->meaning.count > 0)
            warnx("%s lies in no student's folder, and is left out",
                  printable(child->shown, false));
    }
}

// A student's own file name can match Canvas's pattern by chance. So the pattern counts only if
// most files match it.
static long weigh_labels(const Node *folder) {
    long weight = 0;
    for (const Node *child = folder->first; child; child = child->next)
        if (child->label.site)
            weight += child->label.site == CANVAS ? 1 : 1000000;
        else if (child->is_folder)
            weight += weigh_labels(child);
        else
            weight -= child->meaning.count > 0 && child->meaning.likeness > OTHER_ENDING;
    return weight;
}

static bool holds_label(const Node *top) {
    for (const Node *node = top; node; node = next_under(top, node))
        if (node->label.site) return true;
    return false;
}

// Also grade files that the instructor added to the download, such as an answer sent by email.
static void add_download(Cohort *cohort, const Node *node) {
    if (node->label.site)
        add_labelled(cohort, node->label, node);
    else if (holds_label(node))
        for (const Node *child = node->first; child; child = child->next)
            add_download(cohort, child);
    else if (node->is_folder && is_group(node, false))
        add_class(cohort, node);
    else if (holds_answer(node) || (node->is_folder && node->problem))
        add_owned(cohort, node);
}

// Files from one folder are one student's.
static void add_file(Cohort *cohort, const Node *file) {
    int length = (int)(basename(file->path) - file->path);
    const char *folder = length ? decode_name(format("%.*s", length - 1, file->path)) : ".";
    Label label = file->label.site ? file->label : label_of(basename(folder));
    Student *student =
        label.site ? add_labelled(cohort, label, file) : add_part(cohort, folder, folder, file);
    student->folder = folder;
}

static void add_path(Cohort *cohort, const Node *top, Contents contents) {
    const Node *inside = top->first;
    bool is_zipped_folder = top->is_archive && inside && inside->is_folder && !inside->next;
    if (!top->is_folder)
        add_file(cohort, top);
    else if (contents == ANYTHING && (top->label.site || weigh_labels(top) > 0))
        add_download(cohort, top);
    else if (contents == ANYTHING && is_class(is_zipped_folder ? inside : top))
        add_class(cohort, is_zipped_folder ? inside : top);
    else // ann.zip may hold hw/, and hw.zip may hold ann/
        add_owned(cohort, is_zipped_folder && !inside->is_course && !is_version_name(inside->name)
                              ? inside
                              : top);
}

// Two sections may each have a folder kim/.
static void tell_namesakes_apart(Cohort *cohort) {
    json_auto_t *counts = json_object();
    for (size_t s = 0; s < cohort->count; s++) {
        const char *name = cohort->students[s].name;
        json_object_set_new(counts, name, json_boolean(json_object_get(counts, name)));
    }
    for (Student *student = cohort->students; student < cohort->students + cohort->count; student++)
        if (json_is_true(json_object_get(counts, student->name)) && student->parts[0]->parent)
            student->name =
                printable(format("%s/%s", student->parts[0]->parent->name, student->name), false);
}

Cohort find_students(List paths, Contents contents, const bool *chosen) {
    setlocale(LC_CTYPE, "C.UTF-8"); // for the names in archives, and for letters beyond ASCII
    Cohort cohort = {0};
    for (size_t i = 0; i < paths.count; i++)
        add_path(&cohort, read_tree(paths.items[i], contents == OWN_HOMEWORK), contents);
    tell_namesakes_apart(&cohort);
    bool handed_in[MOST_EXERCISES] = {false};
    for (Student *student = cohort.students; student < cohort.students + cohort.count; student++)
        mark_handed_in(student, student->folder ? student->is_assigned : handed_in);
    for (Student *student = cohort.students; student < cohort.students + cohort.count; student++) {
        if (chosen || !student->folder)
            memcpy(student->is_assigned, chosen ? chosen : handed_in, sizeof handed_in);
        choose_answers(student, contents == OWN_HOMEWORK);
    }
    return cohort;
}
