/* Forking a child process that reports back through a pipe. */
#ifndef BASE_CHILD_H
#define BASE_CHILD_H

#include <sys/types.h>

#include "text.h"

typedef struct {
    pid_t pid; /**< As fork() returns it: 0 in the child, and -1 on failure. */
    int pipe;  /**< The child writes to it, and the parent reads from it. */
} Child;

Child fork_child(void);

/** Waits for the child to end, and returns all that it wrote. `status` is that of waitpid(). */
Text wait_for_child(Child child, int *status);

#endif
