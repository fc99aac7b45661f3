/* Launches that start from a kernel's address. See cusim/signatures.h. */
#ifndef CUSIM_RUNTIME_SIGNATURES_H
#define CUSIM_RUNTIME_SIGNATURES_H

#include "cusim/abi.h"

/**
 * Completes a launch whose `kernel` is set: gives it its name, its `run`, and a copy of the values
 * that `arguments` point to. On success the caller must free() `launch->arguments`.
 */
cudaError_t bind_arguments(CusimLaunch *launch, void **arguments);

#endif
