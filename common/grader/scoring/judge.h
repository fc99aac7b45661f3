/* Grading one file. */
#ifndef GRADER_JUDGE_H
#define GRADER_JUDGE_H

#include "explain.h"
#include "grader/support/result.h"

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

#endif
