/* Telling a failure of the machine from a failure of the answer. */
#ifndef GRADER_BLAME_H
#define GRADER_BLAME_H

#include "grader/sandbox/sandbox.h"

/** As run_sandboxed(), but the outcome is the answer's own doing. Otherwise it ends by die(). */
Outcome run_fairly(Command command);

#endif
