/* The results, for a person and for Gradescope. */
#ifndef GRADER_REPORTS_H
#define GRADER_REPORTS_H

#include "grader/submissions/student.h"

/** Prints each check of one exercise, with the reasons for lost points. */
void print_exercise(const Student *student, size_t exercise);
void print_cohort(const Cohort *cohort);

/** What print_cohort() says of one student. */
const char *student_report(const Student *student);

/** A heading and a line for each item, or nothing if there are none. */
const char *listed(const char *heading, List items);

/** Gradescope's results.json. `remark` is shown above the tests. */
const char *results_json(const Cohort *cohort, const char *remark);

#endif
