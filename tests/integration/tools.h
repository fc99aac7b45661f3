/* Running a learner's own tools as on a machine with no CUDA Toolkit. */
#pragma once

#include "support.h"

/** Runs a command in the scratch folder. No folder on its PATH has nvcc, and $root is the course.
 */
static inline CommandResult without_toolkit(const char *command) {
    return run_command(
        "root=$PWD; unset CUDACXX CUDA_HOME CUDA_PATH CPATH; export NVCC=none;"
        "PATH=$(IFS=:; for d in $PATH; do [ -e \"$d/nvcc\" ] || printf %%s: \"$d\"; done)/bin;"
        "cd %s && %s",
        shell_quote(scratch_dir()), command);
}
