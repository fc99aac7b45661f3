/* The results as text for a person, and as JSON for Gradescope. */
#ifndef GRADER_REPORTS_H
#define GRADER_REPORTS_H

#include "grader/lms/gradebook.h"

/** Prints each check of one exercise, with the reasons for lost points. */
void print_exercise(const Student *student, size_t exercise);

Text student_report(const Student *student);

/** Prints the report of each student. */
void print_cohort(const Cohort *cohort);

/** Prints who needs the instructor's attention and, if the gradebook was saved, what it holds. */
void print_summary(const Cohort *cohort, const Gradebook *gradebook, bool is_saved);

/** Gradescope's results.json. `remark` is shown above the tests. */
Text results_json(const Cohort *cohort, const char *remark);

#endif
