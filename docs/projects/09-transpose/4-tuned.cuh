// A larger tile puts more loads in flight, and the tiles are numbered down the columns of `in`.
#include "problem.h"

#define TILE_ROWS 128
#define TILE_COLS 64
#define THREADS 1024

__global__ void __launch_bounds__(THREADS)
    transpose_tuned(const float *in, float *out, size_t rows, size_t cols, unsigned tiles_down) {
    __shared__ float tile[TILE_ROWS][TILE_COLS + 1];

    // Consecutive blocks take tiles below one another, so they write to the same rows of `out`.
    size_t top = (size_t)(blockIdx.x % tiles_down) * TILE_ROWS;
    size_t left = (size_t)(blockIdx.x / tiles_down) * TILE_COLS;
    int height = min(rows - top, (size_t)TILE_ROWS), width = min(cols - left, (size_t)TILE_COLS);

    // There is no branch between the loads, so a thread starts them all before it waits for one.
    int r = threadIdx.x / TILE_COLS, c = threadIdx.x % TILE_COLS;
    size_t from = (top + r) * cols + left + c;
#pragma unroll
    for (int i = 0; i < TILE_ROWS; i += THREADS / TILE_COLS)
        tile[r + i][c] = r + i < height && c < width ? in[from + i * cols] : 0;

    __syncthreads();

    // Now adjacent threads go down a column of the tile, which is part of a row of `out`.
    r = threadIdx.x % TILE_ROWS, c = threadIdx.x / TILE_ROWS;
    size_t to = (left + c) * rows + top + r;
#pragma unroll
    for (int i = 0; i < TILE_COLS; i += THREADS / TILE_ROWS)
        if (r < height && c + i < width) out[to + i * rows] = tile[r][c + i];
}

static void launch_tuned(const Problem *p) {
    unsigned tiles_down = tiles_along(p->rows, TILE_ROWS);
    unsigned tiles_across = tiles_along(p->cols, TILE_COLS);
    transpose_tuned<<<tiles_down * tiles_across, THREADS>>>(p->in, p->out, p->rows, p->cols,
                                                            tiles_down);
}
