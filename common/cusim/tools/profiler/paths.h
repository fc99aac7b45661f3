/*
 * Tracks each thread's path: the calls that it is in, and the iteration of each loop.
 *
 * On a GPU the lanes of a warp make an access together when they reach it by the same path. Here
 * they run one after another, so the path and the call site identify the request.
 */
#ifndef CUSIM_PATHS_H
#define CUSIM_PATHS_H

#include "base/hash_table.h"
#include "tools/hooks/listeners.h"

/** One call or loop that a thread is in. Its hashes cover this level and all the outer ones. */
typedef struct {
    uint64_t path;  /**< Covers every call and every iteration. */
    uint64_t code;  /**< Covers only unrolled iterations, so it identifies compiled code. */
    uint64_t stage; /**< Like `code`, but distinguishes a loop's first iteration. */
    uint64_t calls; /**< Covers only the innermost four calls. */
    unsigned depth; /**< The loop's nesting depth in its function, or 0 for a call. */
    unsigned round;
} Level;

/** The running thread's innermost level. */
extern Level *level;

extern bool cusim_is_profiling;

void paths_begin_block(void);
void paths_run_thread(unsigned thread);

#endif
