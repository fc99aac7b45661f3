/* The grader's own gradebook, which --csv writes: student, each exercise, total, max. */
#ifndef GRADER_SCORES_H
#define GRADER_SCORES_H

#include "grader/submissions/student.h"
#include "table.h"

/** The file as it is now. It has no rows if there is none, or if the grader did not write it. */
Table read_scores(const char *path);

/** Whether `table` has all of these students and more, so that replacing it would lose marks. */
bool has_more_students(const Table *table, const Cohort *cohort);

/** Enters what was graded, adding rows and columns as needed. Every other cell stays. */
void enter_scores(Table *table, const Cohort *cohort);

#endif
