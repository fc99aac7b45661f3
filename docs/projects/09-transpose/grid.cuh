// The two-dimensional grid that covers a matrix with one block per tile.
#pragma once
#include "problem.h"

// A grid can be at most 65,535 blocks high, so a taller matrix needs more than one launch.
#define ROWS_PER_LAUNCH ((size_t)65535 * TILE)

// Returns the grid of the launch that starts at `first_row`.
static inline dim3 grid_for(const Problem *p, size_t first_row) {
    size_t rows = min(p->rows - first_row, ROWS_PER_LAUNCH);
    return dim3(tiles_along(p->cols, TILE), tiles_along(rows, TILE));
}
