/* The students of one run, with their answers and results. */
#ifndef GRADER_STUDENT_H
#define GRADER_STUDENT_H

#include "grader/support/result.h"
#include "tree.h"

typedef struct {
    const char *name;
    Label label;        /**< Who they are in the LMS, and which attempt is graded. */
    const Node **parts; /**< The files and folders that they handed in. */
    size_t part_count;
    const char *files[MOST_EXERCISES]; /**< The path of each answer, or NULL. */
    bool is_assigned[MOST_EXERCISES];
    json_t *results[MOST_EXERCISES]; /**< NULL until graded. */
    const char *notes;               /**< Lines about renamed and skipped files; may be empty. */
    bool has_unread;                 /**< A skipped file may hold an answer. */
    const char *folder;              /**< Set only if their files were named on the command line. */
} Student;

/** All the students who are graded in this run. */
typedef struct {
    Student *students;
    size_t count;
} Cohort;

typedef struct {
    int score, maximum;
    int ungraded; /**< The points of the answers that were not graded. */
} Total;

Total total_of(const Student *student);

/** The number of assigned answers that were not graded. */
size_t count_ungraded(const Cohort *cohort);

void add_note(Student *student, const char *note);

#endif
