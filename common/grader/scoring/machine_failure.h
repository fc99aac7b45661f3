/* Telling a failure of the machine, such as a full disk, from a failure of the answer. */
#ifndef GRADER_MACHINE_FAILURE_H
#define GRADER_MACHINE_FAILURE_H

#include "grader/sandbox/sandbox.h"

/** Like run_sandboxed(), but calls die() if the machine is at fault. */
Outcome run_with_retries(Command command);

#endif
