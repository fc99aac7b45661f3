// The arguments of every version of the transpose, and how the matrix is cut into tiles.
#pragma once
#include "project.h"

struct Problem {
    const float *in; // rows x cols, row after row
    float *out;      // cols x rows
    size_t rows, cols;
};

// A block takes a square tile of the matrix. It has a row of threads for each warp, and fewer rows
// than the tile, so each thread moves TILE / BLOCK_ROWS elements.
#define TILE 32
#define BLOCK_ROWS 8

// How many tiles it takes to cover a side. The last tile may extend past the edge.
static inline __host__ __device__ unsigned tiles_along(size_t side, unsigned tile) {
    return (side + tile - 1) / tile;
}
