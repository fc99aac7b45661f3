/* Turning the outcome of the compiler or of a check into points and advice for the student. */
#ifndef GRADER_EXPLAIN_H
#define GRADER_EXPLAIN_H

#include "grader/sandbox/sandbox.h"
#include "grader/support/exercises.h"

/** A file that is being graded. */
typedef struct {
    const Exercise *exercise;
    const char *source;
    const char *folder; /**< Holds the source as NAME.cu, and its program as `answer`. */
    double seconds_left;
    bool is_debugged;   /**< Compile with -g, so that gdb can show variables. */
    void (*show)(Text); /**< If set, gets what the checks print. */
} Job;

typedef struct {
    int score;
    const char *why;         /**< Empty for full marks. */
    const char *cause;       /**< Equal for two checks that fail in the same way, or NULL. */
    const char *reread;      /**< The last line of `why`, if that line names a section. */
    const char *unsupported; /**< If set, the simulator lacks a feature that the answer uses. */
    bool avoids_task;        /**< For example, it computes on the CPU. The exercise scores zero. */
    bool is_finding, is_crash;
} Verdict;

/** For a compiler that has failed. */
Verdict explain_compiler(const Job *job, const Outcome *outcome);

/** Records that do not start with `token` are ignored, because the answer could have made them. */
Verdict explain_check(const Job *job, const Check *check, const Outcome *outcome,
                      const char *token);

#endif
