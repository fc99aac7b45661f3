/* Grading many files at once, each in a process of its own. */
#ifndef GRADER_POOL_H
#define GRADER_POOL_H

#include "grader/scoring/judge.h"
#include "grader/submissions/student.h"
#include "grader/support/signals.h"

/**
 * Grades each assigned exercise that has no result yet, `workers` files at a time. If the machine
 * fails or the run is interrupted, the result is "not graded": see is_graded(). Call hold_signals()
 * first. After such a signal this returns early, so that the caller can save. If `save` is not
 * NULL, a child process calls it periodically with the results so far.
 */
void grade_all(Cohort *cohort, Settings settings, int workers, void (*save)(const Cohort *));

#endif
