/* Choosing the best isolation that works on this machine, and the folders in which jobs run. */
#ifndef GRADER_ISOLATION_H
#define GRADER_ISOLATION_H

#include <sys/types.h>

#include "grader/support/support.h"

/** What to do on a machine where no sandbox works. */
typedef enum {
    REQUIRE_SANDBOX,  /**< Stop before grading. */
    ALLOW_NO_SANDBOX, /**< Go on with a warning. */
    TRUST_ANSWERS     /**< Go on silently, because the answers are the user's own. */
} SandboxPolicy;

/** Sets `isolation`. Prints and returns a warning, which is empty if there is none to give. */
const char *choose_isolation(bool try_bubblewrap, SandboxPolicy policy);

/** Stops if the sandbox would let answers read this file or folder. `path` may be NULL. */
void require_unreadable(const char *path);

/** Creates an empty folder in which this process can run commands. */
const char *new_job_folder(void);

/** The folder that new_job_folder() gives to that process. */
const char *job_folder(pid_t worker);

#endif
