// The CPU's loop as a kernel. A warp reads along a row of `in`, but writes down a column of `out`.
#include "grid.cuh"

__global__ void transpose_naive(const float *in, float *out, size_t rows, size_t cols,
                                size_t first_row) {
    size_t top = first_row + (size_t)blockIdx.y * TILE;
    size_t left = (size_t)blockIdx.x * TILE;
    unsigned x = threadIdx.x;

    for (unsigned y = threadIdx.y; y < TILE; y += BLOCK_ROWS) {
        size_t row = top + y, col = left + x;
        if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
    }
}

static void launch_naive(const Problem *p) {
    for (size_t first_row = 0; first_row < p->rows; first_row += ROWS_PER_LAUNCH) {
        dim3 grid = grid_for(p, first_row), block(TILE, BLOCK_ROWS);
        transpose_naive<<<grid, block>>>(p->in, p->out, p->rows, p->cols, first_row);
    }
}
