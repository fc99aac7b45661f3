/* Watching a command and all that it starts: its output, time, memory and processes. */
#ifndef GRADER_SUPERVISE_H
#define GRADER_SUPERVISE_H

#include "sandbox.h"

/** Standard input, output and error, and the records. */
enum { PIPE_COUNT = 4 };

/** Reads and closes the last three pipes. Returns once `child` and its descendants are gone. */
Outcome supervise(pid_t child, const int pipes[PIPE_COUNT], const Command *command);

#endif
