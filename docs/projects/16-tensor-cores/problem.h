// The arguments of every version, and how `out` is cut into tiles.
#pragma once
#include "project.h"
#include "project/half_product.h" // struct Problem, the inputs and the check

const int BM = 128, BN = 128, BK = 64; // a block's tile of out, and its step along k
const int WM = 64, WN = 64;            // a warp's part of that tile
const int WARP = 32, THREADS = WARP * (BM / WM) * (BN / WN);

// A position in a matrix.
struct Corner {
    size_t row, col;
};

static inline unsigned tile_count(const Problem *p, int rows, int cols) {
    return divide_rounding_up(p->m, rows) * divide_rounding_up(p->n, cols);
}

// The blocks take the tiles row after row. A grid of one dimension is large enough for any matrix.
static inline __device__ Corner block_corner(const Problem &p, int rows, int cols) {
    size_t across = (p.n + cols - 1) / cols;
    return {blockIdx.x / across * rows, blockIdx.x % across * cols};
}

// Where the warp's part starts in the block's tile.
static inline __device__ int warp_row(void) {
    return threadIdx.x / WARP / (BN / WN) * WM;
}

static inline __device__ int warp_col(void) {
    return threadIdx.x / WARP % (BN / WN) * WN;
}
