/* Forking, so that a child can run ahead without side effects. */
#ifndef CUSIM_FORKED_RUN_H
#define CUSIM_FORKED_RUN_H

#include <stdbool.h>
#include <stdint.h>

/** Set in the child. It must end with _exit(), before the kernel does. */
extern bool is_forked_run;

typedef struct {
    bool has_started, has_finished; /**< The second is false if it ran out of time. */
    uint64_t digest;                /**< A hash of all that it printed. */
} Outcome;

/**
 * Returns true in the child, which may use `seconds` of CPU time (0 is no limit). Returns false in
 * the parent, once the child has ended.
 */
bool fork_and_run_ahead(int seconds, Outcome *outcome);

#endif
