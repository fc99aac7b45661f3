/*
 * What most likely limits a kernel, as far as counts can tell.
 *
 * Each count has a weight, which roughly says how long it keeps an SM's memory pipeline busy. A
 * problem is one kind of waste, added up over lines, with its share of the kernel's whole cost.
 */
#ifndef CUSIM_VERDICTS_H
#define CUSIM_VERDICTS_H

#include "tallies.h"

typedef enum {
    UNCOALESCED,
    BANK_CONFLICTS,
    COLLIDING_ATOMICS,
    REPEATED_WORK,
    NO_REUSE,
    SINGLE_BYTES,
    IDLE_LANES,
    LARGE_ARRAY,
    SMALL_LAUNCH /**< This one has no lines. */
} ProblemKind;

enum { MAX_PROBLEMS = 3, MAX_PROBLEM_LINES = 4 };

typedef struct {
    ProblemKind kind;
    double share;
    const Line *lines[MAX_PROBLEM_LINES]; /**< The most wasteful, in the order of the source. */
    size_t line_count, other_lines;
    CusimCounts counts;  /**< Of all its lines. */
    const Sample *worst; /**< A request that shows it, or NULL. */
} Problem;

typedef struct {
    const char *limit;
    Problem problems[MAX_PROBLEMS + 1]; /**< The largest first, and a small launch last. */
    size_t problem_count;
} Verdict;

/** The requests of one Kind, their sectors or wavefronts, and the fewest that would do. */
typedef struct {
    size_t requests, actual, least;
} Use;

Use use_of(const CusimCounts *counts, Kind kind);
double weighted_cost(const CusimCounts *counts);
double whole_cost(const Kernel *kernel);

/** How many times the lanes load, or store, each byte of the sectors that they touch. */
double times_loaded(const CusimCounts *counts);
double times_stored(const CusimCounts *counts);

Verdict judge(const Kernel *kernel);

/** A problem's name, as in "bank conflicts". */
const char *name_of(ProblemKind kind);

/** Sentences from malloc(): the counts that show the problem, and its usual cure. */
char *evidence_for(const Kernel *kernel, const Problem *problem);
char *cure_for(const Kernel *kernel, const Problem *problem);

#endif
