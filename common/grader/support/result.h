/*
 * The result of grading one file. It is JSON, because it is passed between processes:
 *
 *     {"score": 7, "checks": [{"score": 3, "why": ""}, {"score": 0, "why": "With n = 5: ..."}]}
 *
 * "checks" has an entry for each check of the exercise. If one cause fails them all, "problem"
 * describes it. "not_graded" is present, and true, if that cause is not the student's fault.
 */
#ifndef GRADER_RESULT_H
#define GRADER_RESULT_H

#include <jansson.h>

#include "exercises.h"

/** The result of an answer that scores zero in every check. */
json_t *zero_result(const Exercise *exercise, const char *problem);

/** The result of an answer that gets no mark. `why` completes the sentence "Not graded: ". */
json_t *ungraded_result(const Exercise *exercise, const char *why);

/** False for such a result, and for NULL. Its score of 0 must not be written to a gradebook. */
bool is_graded(const json_t *result);

int score_of(const json_t *result_or_check);

#endif
