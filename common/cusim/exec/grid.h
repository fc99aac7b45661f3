/* Running all the blocks of a launch, on one core or on many. */
#ifndef CUSIM_GRID_H
#define CUSIM_GRID_H

#include "cusim/abi.h"

static inline size_t volume(dim3 shape) {
    return (size_t)shape.x * shape.y * shape.z;
}

/** Returns the error of the first kernel that has faulted, or cudaSuccess. */
cudaError_t run_grid(const CusimLaunch *launch);

#endif
