// A wide tile in which each thread loads one column and computes one, with little index arithmetic.
#include "problem.h"

enum {
    THREADS = 256,                     // the tile's width, with its halo
    OUT_COLS = THREADS - 2 * RADIUS,   // the last four threads load, but have no outputs
    OUT_ROWS = 12,                     // outputs per thread
    TILE_ROWS = OUT_ROWS + 2 * RADIUS, // the tile's height, with its halo
};
static_assert(OUT_ROWS >= RADIUS, "only the top row of tiles may reach above the picture");

__global__ void __launch_bounds__(THREADS)
    filter_tuned(const float *in, float *out, size_t rows, size_t cols, unsigned tiles_across) {
    __shared__ float tile[TILE_ROWS][THREADS];
    size_t top = (size_t)(blockIdx.x / tiles_across) * OUT_ROWS;
    size_t left = (size_t)(blockIdx.x % tiles_across) * OUT_COLS;
    int x = threadIdx.x;

    // In this thread's column, the rows from `first` up to `end` are inside the picture. We find
    // them once, so each load needs only two cheap comparisons. To the left of the picture, the
    // unsigned `col` wraps around to a huge number, so `col < cols` checks both edges.
    size_t col = left + x - RADIUS;
    int first = top == 0 ? RADIUS : 0;
    int end = col < cols ? min(rows - top + RADIUS, (size_t)TILE_ROWS) : 0;
    size_t from = (top - RADIUS) * cols + col;
#pragma unroll // lets the thread start all its loads before it waits for the first one
    for (int r = 0; r < TILE_ROWS; r++, from += cols)
        tile[r][x] = r >= first && r < end ? in[from] : 0;
    __syncthreads();

    if (x >= OUT_COLS || left + x >= cols) return;
    int height = min(rows - top, (size_t)OUT_ROWS);
    size_t to = top * cols + left + x;
#pragma unroll
    for (int r = 0; r < OUT_ROWS; r++, to += cols) {
        float sum = 0;
        for (int i = 0; i < SIDE; i++)
            for (int j = 0; j < SIDE; j++)
                sum += weights[i][j] * tile[r + i][x + j];
        if (r < height) out[to] = sum;
    }
}

static void launch_tuned(const Problem *p) {
    unsigned tiles_down = tiles_along(p->rows, OUT_ROWS);
    unsigned tiles_across = tiles_along(p->cols, OUT_COLS);
    filter_tuned<<<tiles_down * tiles_across, THREADS>>>(p->in, p->out, p->rows, p->cols,
                                                         tiles_across);
}
