/* __device__, __constant__, __managed__ and __shared__ variables. See cusim/variables.h. */
#ifndef CUSIM_EXEC_VARIABLES_H
#define CUSIM_EXEC_VARIABLES_H

#include "core/allocations.h"

/** A block's limit of shared memory after cudaFuncSetAttribute, and without that call. */
enum { MAX_SHARED_BYTES = 166912, DEFAULT_SHARED_BYTES = 49152 };

/** With the checks on, the one array behind every `extern __shared__`. */
Allocation *dynamic_shared_memory(void);

#endif
