// One thread per element of out. The lanes of a warp take 32 rows of one column.
#include "grid.cuh"

__global__ void matmul_naive(const float *a, const float *b, float *out, size_t m, size_t k,
                             size_t n) {
    size_t row = (size_t)blockIdx.y * 32 + threadIdx.x;
    size_t col = (size_t)blockIdx.x * 32 + threadIdx.y;
    if (row >= m || col >= n) return;

    float sum = 0;
    for (size_t i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + col];
    out[row * n + col] = sum;
}

static void launch_naive(const Problem *p) {
    launch_grid(matmul_naive, dim3(32, 32), p, 32, 32);
}
