/* What a kernel needs and may have: its shared memory, and its threads. */
#ifndef CUSIM_KERNELS_H
#define CUSIM_KERNELS_H

#include "cusim/abi.h"

typedef struct {
    size_t static_bytes;      /**< Of __shared__ variables, its helpers' included. */
    size_t max_dynamic_bytes; /**< For a launch's third argument. */
    size_t most_threads;      /**< Per block: its __launch_bounds__, or the card's limit. */
} KernelLimits;

/** How many shared libraries with kernels have been loaded. */
extern size_t library_count;

/** The caller holds the runtime's lock. */
KernelLimits limits_of_kernel(const void *kernel);
KernelLimits limits_of_launch(const CusimLaunch *launch);

/** How many blocks fit on one multiprocessor. */
size_t resident_blocks(KernelLimits limits, size_t threads, size_t dynamic_bytes);

#endif
