/* Putting marks into a course site's export. docs/grader.md gives the rules. */
#ifndef GRADER_GRADEBOOK_H
#define GRADER_GRADEBOOK_H

#include "enrolment.h"

typedef struct {
    const char *roster, *path; /**< The export, and where to write it; `path` may be NULL. */
    const char *column;        /**< The instructor's choice, or NULL. */
    const char *download;      /**< Its name may hold the assignment's. */
    bool updates, is_assignment_named;
} GradebookOptions;

typedef struct {
    GradebookOptions options;
    Enrolment export;  /**< The roster, as it came. */
    Enrolment book;    /**< What will be written. */
    Enrolment earlier; /**< What it will replace. Its table has no rows if there is nothing. */
    Column column;
    int *rows;         /**< Each student's, or NOWHERE, or SEVERAL. */
    int *earlier_rows; /**< For each row of `earlier`, the same person's in `export`. */
} Gradebook;

/**
 * Before any grading: finds the students' rows and the column, and notes whom the roster calls
 * late. Stops if the column is in doubt, or if writing the file would lose marks.
 */
Gradebook open_gradebook(GradebookOptions options, Cohort *cohort);

/** Enters the marks, and returns what the instructor should know about them. */
const char *enter_marks(Gradebook *gradebook, const Cohort *cohort);

/** Says who handed in nothing, and who is on no roster. */
const char *attendance(const Gradebook *gradebook, const Cohort *cohort);

#endif
