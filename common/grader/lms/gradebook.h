/* Entering marks in an LMS's export. docs/gradebook.md gives the rules. */
#ifndef GRADER_GRADEBOOK_H
#define GRADER_GRADEBOOK_H

#include "grader/submissions/student.h"
#include "roster.h"

typedef struct {
    const char *roster, *path; /**< The export, and the output file. `path` may be NULL. */
    const char *column;        /**< The title given with --column, or NULL. */
    bool updates, is_assignment_named;
} GradebookOptions;

typedef struct {
    GradebookOptions options;
    Roster roster; /**< The export, which becomes the output. */
    Column column;
    double maximum;             /**< The column's points, or 0 if the export gives none. */
    int *rows;                  /**< For each student: a row, NOT_FOUND or AMBIGUOUS. */
    const char **earlier_marks; /**< For each row: its mark in the earlier output, or NULL. */

    /** For the report. `dropped` are the marks of the earlier output that the new one lacks. */
    List absent, unknown, ambiguous, drafts, changed, unmarked, dropped;
    size_t entered_count;
} Gradebook;

/**
 * Reads the export and the earlier output, and finds the column and each student's row. Exits if
 * the column or its maximum is unclear, or if marks would be lost without --update.
 */
Gradebook open_gradebook(GradebookOptions options, const Cohort *cohort);

/** Copies each student's status in Moodle's worksheet to their notes, and sets `is_late`. */
void note_statuses(const Gradebook *gradebook, Cohort *cohort);

void enter_marks(Gradebook *gradebook, const Cohort *cohort);

#endif
