/* Grading one file: building it with the harness, and running each check. */
#ifndef GRADER_JUDGE_H
#define GRADER_JUDGE_H

#include "explain.h"
#include "grader/support/result.h"

enum { EXERCISE_SECONDS = 58 };

typedef struct {
    unsigned long long seed;
    int cpu_seconds; /**< The limit for one check. */
    double deadline; /**< The value of seconds_now() at which the whole run must end. */
} Settings;

/** Returns the file's result. Call it in a child process: it calls die() if the machine fails. */
json_t *judge(const Exercise *exercise, const char *path, const Settings *settings);

/** Compiles the file at `path` in the job's folder. `why` is NULL if that succeeded. */
Verdict build_answer(Job *job, const char *path);

/** Runs one check on the program that build_answer() made. */
Verdict run_check(Job *job, const Check *check, const Settings *settings);

#endif
