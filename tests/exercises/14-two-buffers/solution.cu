// 14-two-buffers: one barrier per step (find the bug, about 30 minutes, 10 points)
//
// multiply should set out, m x n, to the product of a, m x k, and b, k x n. All three are in device
// memory, and a and b must stay as they are. It has two buffers for each tile, so that one barrier
// per step is enough. It works on its author's matrices of 16 x 16.
//
// There are three things to fix. Make it right for any m, k and n from 1 to 400, and keep the
// barriers few: at m = n = 64 and k = 128, it may cost 0.01 barriers and 0.6 load sectors per 32
// multiply-adds. (One barrier per step is 0.008.) Use no atomics.
//
// Check it with `make homework`. Stuck? `make hint EX=14-two-buffers`.
#include "common.h"

#define TILE 16

__global__ void multiply_kernel(const float *a, const float *b, float *out, int m, int k, int n) {
    __shared__ float a_tiles[2][TILE][TILE], b_tiles[2][TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        // BEGIN SOLUTION
        int now = start / TILE % 2; // the buffers take turns
        a_tiles[now][y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tiles[now][y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        // STARTER: int now = start % 2; // the buffers take turns
        // STARTER: if (row < m && start + x < k) a_tiles[now][y][x] = a[row * k + start + x];
        // STARTER: if (start + y < k && col < n) b_tiles[now][y][x] = b[(start + y) * k + col];
        // END SOLUTION
        __syncthreads();

        for (int depth = 0; depth < TILE; depth++)
            sum += a_tiles[now][y][depth] * b_tiles[now][depth][x];
    }
    if (row < m && col < n) out[row * n + col] = sum;
}

void multiply(const float *a, const float *b, float *out, int m, int k, int n) {
    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    multiply_kernel<<<grid, dim3(TILE, TILE)>>>(a, b, out, m, k, n);
    CUDA_CHECK_LAUNCH();
}
