/* Running all the blocks of a launch, on one core or on many. */
#ifndef CUSIM_GRID_H
#define CUSIM_GRID_H

#include "cusim/abi.h"

static inline size_t volume(dim3 shape) {
    return (size_t)shape.x * shape.y * shape.z;
}

/** A kernel that faults sets `device_error`. */
void run_grid(const CusimLaunch *launch);

#endif
