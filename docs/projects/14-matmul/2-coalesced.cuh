// threadIdx.x and threadIdx.y change places, so the lanes of a warp take 32 columns of one row.
#include "grid.cuh"

__global__ void matmul_coalesced(const float *a, const float *b, float *out, size_t m, size_t k,
                                 size_t n) {
    size_t row = (size_t)blockIdx.y * 32 + threadIdx.y;
    size_t col = (size_t)blockIdx.x * 32 + threadIdx.x;
    if (row >= m || col >= n) return;

    float sum = 0;
    for (size_t i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + col];
    out[row * n + col] = sum;
}

static void launch_coalesced(const Problem *p) {
    launch_grid(matmul_coalesced, dim3(32, 32), p, 32, 32);
}
