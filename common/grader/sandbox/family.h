/* All the processes that this one has started, and theirs, as /proc shows them. */
#ifndef GRADER_FAMILY_H
#define GRADER_FAMILY_H

#include "grader/support/support.h"

typedef struct {
    size_t processes;
    size_t resident_bytes; /**< Memory that they share is counted for each. */
    double cpu_seconds;
    bool is_busy; /**< One of them is running, or waiting for a core. */
} Census;

/** Also continues any that is stopped: nobody here can tell who stopped it. */
Census take_census(void);

/** Their memory, with what a fork has left shared counted once. It is slower than a census. */
size_t distinct_bytes(void);

void kill_descendants(void);

#endif
