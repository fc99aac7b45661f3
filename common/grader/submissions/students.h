/* Finding out whose files a path holds, and which exercise each answers. */
#ifndef GRADER_STUDENTS_H
#define GRADER_STUDENTS_H

#include <jansson.h>

#include "tree.h"

typedef struct {
    const char *name;
    Label label; /**< Who a course site says it is, with the latest attempt that is graded. */
    const Node **parts; /**< The files and folders that they handed in. */
    size_t part_count;
    /**
     * The answers, or NULL. A student's headers lie in the answer's folder or under it, by the
     * names that the student gave them: where a site has renamed them, the path is that of a copy
     * of all. An answer's own name may be anything.
     */
    const char *files[MOST_EXERCISES];
    bool is_assigned[MOST_EXERCISES];
    json_t *results[MOST_EXERCISES]; /**< See judge.h. NULL until graded. */
    const char *notes;               /**< About files renamed or passed over; may be empty. */
    bool has_unread;                 /**< Something that was passed over may hold an answer. */
    const char *folder;              /**< Of files that were named one by one. */
} Student;

typedef struct {
    Student *students;
    size_t count;
} Roster;

/** What each path is taken for. */
typedef enum { ANYTHING, ONE_STUDENT, OWN_HOMEWORK } Contents;

/** Assigns `chosen` to everyone or, given NULL, each exercise that someone has handed in. */
Roster find_students(List paths, Contents contents, const bool *chosen);

#endif
