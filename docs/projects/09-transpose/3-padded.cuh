// Padding: one unused float after each row spreads a column of the tile over all 32 banks.
#include "grid.cuh"

__global__ void transpose_padded(const float *in, float *out, size_t rows, size_t cols,
                                 size_t first_row) {
    __shared__ float tile[TILE][TILE + 1];
    size_t top = first_row + (size_t)blockIdx.y * TILE;
    size_t left = (size_t)blockIdx.x * TILE;
    unsigned x = threadIdx.x;

    for (unsigned y = threadIdx.y; y < TILE; y += BLOCK_ROWS)
        if (top + y < rows && left + x < cols) tile[y][x] = in[(top + y) * cols + left + x];

    __syncthreads(); // each thread is about to read what other threads wrote

    for (unsigned y = threadIdx.y; y < TILE; y += BLOCK_ROWS)
        if (left + y < cols && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

static void launch_padded(const Problem *p) {
    for (size_t first_row = 0; first_row < p->rows; first_row += ROWS_PER_LAUNCH) {
        dim3 grid = grid_for(p, first_row), block(TILE, BLOCK_ROWS);
        transpose_padded<<<grid, block>>>(p->in, p->out, p->rows, p->cols, first_row);
    }
}
