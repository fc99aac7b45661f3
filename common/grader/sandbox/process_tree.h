/* Measuring and killing all the descendants of this process, as /proc lists them. */
#ifndef GRADER_PROCESS_TREE_H
#define GRADER_PROCESS_TREE_H

#include "grader/support/support.h"

typedef struct {
    size_t processes;
    size_t resident_bytes; /**< A shared page is counted once for each process. */
    double cpu_seconds;
    bool is_runnable; /**< At least one of them is running, or waiting for a core. */
} Usage;

/** Also sends SIGCONT to any stopped process, because we cannot tell who stopped it. */
Usage descendants_usage(void);

/** Their memory, with each shared page counted once. This is slower than descendants_usage(). */
size_t descendants_unique_bytes(void);

void kill_descendants(void);

#endif
