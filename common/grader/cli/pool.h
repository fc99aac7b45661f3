/* Grading many files at once, each in a process of its own. */
#ifndef GRADER_POOL_H
#define GRADER_POOL_H

#include "grader/scoring/judge.h"
#include "grader/submissions/student.h"
#include "grader/support/signals.h"

/**
 * Gives every assigned exercise that has no result one, with `workers` files under way at a time.
 * Where the machine fails, or the run is cut short, that result is "not graded": see is_graded().
 *
 * Call hold_signals() first. After such a signal it returns early, to let the caller save.
 *
 * `save`, unless it is NULL, is called now and then with the results so far, in a child process.
 */
void grade_all(Cohort *cohort, Settings settings, int workers, void (*save)(const Cohort *));

#endif
