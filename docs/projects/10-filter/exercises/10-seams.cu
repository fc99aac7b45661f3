// 10-seams: a filter with seams (find the bug, about 30 minutes, 10 points)
//
// filter3 runs a 3 x 3 filter over a picture of rows x cols floats: out[r][c] is the sum of
// h_weights[3 * i + j] * in[r + i - 1][c + j - 1], with 0 outside the picture. in and out are in
// device memory, and in must stay as it is. The nine weights are in host memory.
//
// Its author tried it once, on a picture of 64 x 64, with weights whose four corners were 0. It
// looked fine. Other people get dots in a regular pattern, a ruined border, or the wrong effect.
//
// There are three things to fix. Make it right for any weights, in any number of calls, and for
// any sides from 1 to 5000. Keep it cheap: where the sides are multiples of 16, it may make 6 load
// requests to global memory per 32 pixels, with no atomics.
//
// Check it with `make homework`. Stuck? `make hint EX=10-seams`.
#include "common.h"

#define TILE 16

__constant__ float weights[3][3];

__device__ float pixel_at(const float *in, int rows, int cols, int row, int col) {
    return row >= 0 && row < rows && col >= 0 && col < cols ? in[row * cols + col] : 0;
}

__global__ void filter3_kernel(const float *in, float *out, int rows, int cols) {
    __shared__ float tile[TILE + 2][TILE + 2];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x, y = threadIdx.y;
    int row = top + y, col = left + x;

    if (row >= rows || col >= cols) return;

    // Each thread loads its own pixel, and those at the border load the halo too.
    tile[y + 1][x + 1] = pixel_at(in, rows, cols, row, col);
    if (y == 0) tile[0][x + 1] = pixel_at(in, rows, cols, row - 1, col);
    if (x == 0) tile[y + 1][0] = pixel_at(in, rows, cols, row, col - 1);
    if (y == TILE - 1) tile[y + 2][x + 1] = pixel_at(in, rows, cols, row + 1, col);
    if (x == TILE - 1) tile[y + 1][x + 2] = pixel_at(in, rows, cols, row, col + 1);
    __syncthreads();

    float sum = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum += weights[i][j] * tile[y + i][x + j];
    out[row * cols + col] = sum;
}

void filter3(const float *in, float *out, int rows, int cols, const float *h_weights) {
    static bool is_copied = false; // they are constant, so once is enough
    if (!is_copied) CUDA_CHECK(cudaMemcpyToSymbol(weights, h_weights, sizeof weights));
    is_copied = true;

    dim3 grid((cols + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    filter3_kernel<<<grid, dim3(TILE, TILE)>>>(in, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
