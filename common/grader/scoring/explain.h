/* Turning what the compiler or a check did into points, and words that help a student. */
#ifndef GRADER_EXPLAIN_H
#define GRADER_EXPLAIN_H

#include "grader/sandbox/sandbox.h"
#include "grader/support/exercises.h"

/** A file that is being graded. */
typedef struct {
    const Exercise *exercise;
    const char *source;
    const char *folder; /**< Holds it as NAME.cu, and its program as `answer`. */
    double seconds_left;
    bool is_debugged;   /**< Then gdb can see its variables. */
    void (*show)(Text); /**< Gets what its checks print, unless it is NULL. */
} Job;

typedef struct {
    int score;
    bool avoids_task;   /**< Then the whole exercise scores zero. */
    const char *why;    /**< Empty for full marks. */
    const char *cause;  /**< Equal for two checks that fail in the same way, or NULL. */
    const char *reread; /**< The last line of `why`, if that names a section. */
    bool is_finding, is_crash;
} Verdict;

const char *explain_compiler(const Job *job, const Outcome *outcome);

/** Only records that start with `token` are believed. */
Verdict explain_check(const Job *job, const Check *check, const Outcome *outcome,
                      const char *token);

#endif
