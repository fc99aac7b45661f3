/* Watching a command and its descendants: their output, time, memory and number. */
#ifndef GRADER_SUPERVISE_H
#define GRADER_SUPERVISE_H

#include <sys/types.h>

#include "sandbox.h"

/** Standard input, standard output, standard error, and the harness's records. */
enum { PIPE_COUNT = 4 };

/** Reads and closes the last three pipes. Returns once `child` and its descendants are gone. */
Outcome supervise(pid_t child, const int pipes[PIPE_COUNT], const Command *command);

#endif
