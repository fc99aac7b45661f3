/*
 * Grading one file. The result is JSON, since it passes between processes:
 *
 *     {"score": 7, "checks": [{"score": 3, "why": ""}, {"score": 0, "why": "With n = 5: ..."}]}
 *
 * with a check for each of the exercise's. Where one cause fails them all, "problem" holds it.
 * "not_graded" is there, and true, if that cause is none of the student's.
 */
#ifndef GRADER_JUDGE_H
#define GRADER_JUDGE_H

#include <jansson.h>

#include "explain.h"

enum { EXERCISE_SECONDS = 58 };

typedef struct {
    unsigned long long seed;
    int cpu_seconds; /**< For one check. */
    double deadline; /**< For the whole run, by seconds_now(). */
} Settings;

/** For a process of its own: it ends by die() if the machine fails. */
json_t *judge(const Exercise *exercise, const char *path, const Settings *settings);

/** The first half of judge(). Returns why the file at `path` gives no program, or NULL. */
const char *build_answer(Job *job, const char *path);

/** The second half, for one check. */
Verdict run_check(Job *job, const Check *check, const Settings *settings);

/** The result of an exercise that scores nothing. */
json_t *zero_result(const Exercise *exercise, const char *problem);

/** The result of an answer that has no mark. `why` finishes the sentence "Not graded: ". */
json_t *ungraded_result(const Exercise *exercise, const char *why);

/** False for that result and for NULL. Its score is then no zero, and belongs in no gradebook. */
bool is_graded(const json_t *result);

int score_of(const json_t *result_or_check);

#endif
