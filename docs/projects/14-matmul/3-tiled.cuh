// A block copies a tile of a and a tile of b into shared memory, and uses each float 32 times.
#include "grid.cuh"

#define TILE 32

__global__ void matmul_tiled(const float *a, const float *b, float *out, size_t m, size_t k,
                             size_t n) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    unsigned x = threadIdx.x, y = threadIdx.y;
    size_t row = (size_t)blockIdx.y * TILE + y, col = (size_t)blockIdx.x * TILE + x;

    float sum = 0;
    for (size_t start = 0; start < k; start += TILE) {
        a_tile[y][x] = element_or_zero(a, m, k, row, start + x);
        b_tile[y][x] = element_or_zero(b, k, n, start + y, col);
        __syncthreads(); // the tiles are full

        for (int depth = 0; depth < TILE; depth++)
            sum += a_tile[y][depth] * b_tile[depth][x];
        __syncthreads(); // every thread has finished with them
    }
    if (row < m && col < n) out[row * n + col] = sum;
}

static void launch_tiled(const Problem *p) {
    launch_grid(matmul_tiled, dim3(TILE, TILE), p, TILE, TILE);
}
