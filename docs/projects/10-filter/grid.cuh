// The two-dimensional grid that covers a picture with one block per tile.
#pragma once
#include "problem.h"

// A grid can be at most 65,535 blocks high, so a taller picture needs more than one launch.
#define MAX_GRID_Y ((size_t)65535)

// Returns the grid of the launch that starts at `first_row`. A block computes `tile_rows` rows.
static inline dim3 grid_for(const Problem *p, size_t first_row, unsigned tile_rows) {
    size_t rows = min(p->rows - first_row, MAX_GRID_Y * tile_rows);
    return dim3(tiles_along(p->cols, BLOCK_COLS), tiles_along(rows, tile_rows));
}
