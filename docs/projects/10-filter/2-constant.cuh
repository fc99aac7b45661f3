// All the lanes of a warp read the same weight at the same time, which suits constant memory.
#include "grid.cuh"

__global__ void filter_constant(const float *in, float *out, size_t rows, size_t cols,
                                size_t first_row) {
    size_t row = first_row + (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    size_t col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows || col >= cols) return;

    float sum = 0;
    for (int i = 0; i < SIDE; i++) {
        for (int j = 0; j < SIDE; j++) {
            float pixel = pixel_at(in, rows, cols, row + i - RADIUS, col + j - RADIUS);
            sum += weights[i][j] * pixel;
        }
    }
    out[row * cols + col] = sum;
}

static void launch_constant(const Problem *p) {
    for (size_t first_row = 0; first_row < p->rows; first_row += MAX_GRID_Y * BLOCK_ROWS) {
        dim3 grid = grid_for(p, first_row, BLOCK_ROWS), block(BLOCK_COLS, BLOCK_ROWS);
        filter_constant<<<grid, block>>>(p->in, p->out, p->rows, p->cols, first_row);
    }
}
