// Thread coarsening: a thread computes a vertical strip of outputs, whose windows overlap.
#include "grid.cuh"

#define STRIP 4 // outputs per thread

__global__ void filter_coarsened(const float *in, float *out, size_t rows, size_t cols,
                                 size_t first_row) {
    const int height = BLOCK_ROWS * STRIP + 2 * RADIUS, width = BLOCK_COLS + 2 * RADIUS;
    __shared__ float tile[height][width];
    size_t top = first_row + (size_t)blockIdx.y * BLOCK_ROWS * STRIP;
    size_t left = (size_t)blockIdx.x * BLOCK_COLS;
    int x = threadIdx.x, y = threadIdx.y;

    // The tile has more cells than the block has threads, so some threads load several cells.
    for (int cell = y * BLOCK_COLS + x; cell < height * width; cell += BLOCK_ROWS * BLOCK_COLS) {
        int r = cell / width, c = cell % width;
        tile[r][c] = pixel_at(in, rows, cols, top + r - RADIUS, left + c - RADIUS);
    }
    __syncthreads();

#pragma unroll // lets the compiler keep in registers the 20 pixels that adjacent windows share
    for (int k = 0; k < STRIP; k++) {
        int r = y * STRIP + k;
        size_t row = top + r, col = left + x;
        float sum = 0;
        for (int i = 0; i < SIDE; i++)
            for (int j = 0; j < SIDE; j++)
                sum += weights[i][j] * tile[r + i][x + j];
        if (row < rows && col < cols) out[row * cols + col] = sum;
    }
}

static void launch_coarsened(const Problem *p) {
    for (size_t first_row = 0; first_row < p->rows; first_row += MAX_GRID_Y * BLOCK_ROWS * STRIP) {
        dim3 grid = grid_for(p, first_row, BLOCK_ROWS * STRIP), block(BLOCK_COLS, BLOCK_ROWS);
        filter_coarsened<<<grid, block>>>(p->in, p->out, p->rows, p->cols, first_row);
    }
}
