/* The table that --csv writes. Its columns are student, each exercise, total and max. */
#ifndef GRADER_SCORES_CSV_H
#define GRADER_SCORES_CSV_H

#include "grader/submissions/student.h"
#include "table.h"

/** Returns an empty table if the file does not exist, or if the grader did not write it. */
Table read_scores(const char *path);

/** Whether `table` has all of these students and more, so that replacing it would lose marks. */
bool has_more_students(const Table *table, const Cohort *cohort);

/** Enters what was graded, and adds rows and columns as needed. All other cells stay. */
void enter_scores(Table *table, const Cohort *cohort);

#endif
