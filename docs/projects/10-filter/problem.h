// The arguments of every version of the filter, and how the picture is cut into tiles.
#pragma once
#include "project.h"

#define RADIUS 2              // how far the window reaches from its centre
#define SIDE (2 * RADIUS + 1) // the window is SIDE x SIDE

struct Problem {
    const float *in; // rows x cols, row after row
    float *out;      // the same
    size_t rows, cols;
    const float *d_weights; // SIDE x SIDE, in global memory: only the naive version reads these
};

// The same weights in constant memory. The host fills it, and kernels can only read it.
__constant__ float weights[SIDE][SIDE];

// Outside the picture every pixel is 0. A size_t that goes below 0 wraps around to a huge number,
// so one comparison checks both ends of a side.
static inline __host__ __device__ float pixel_at(const float *in, size_t rows, size_t cols,
                                                 size_t row, size_t col) {
    return row < rows && col < cols ? in[row * cols + col] : 0;
}

// A block has a row of threads for each warp.
#define BLOCK_COLS 32
#define BLOCK_ROWS 8

// How many tiles it takes to cover a side. The last tile may extend past the edge.
static inline __host__ __device__ unsigned tiles_along(size_t side, unsigned tile) {
    return (side + tile - 1) / tile;
}
