// For m = 1. A column of threads shares each sum, so that a warp reads along a row of b.
#include "split_k.cuh"

__global__ void __launch_bounds__(SUM_THREADS, 1)
    vector_matrix(const float *a, const float *b, float *out, size_t m, size_t k, size_t n) {
    size_t row = blockIdx.y, col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t length = slice_length(k, gridDim.z), start = blockIdx.z * length;

    float sum = 0;
    if (col < n)
        sum = partial_dot(&a[row * k + start], &b[start * n + col], n, min(length, k - start),
                          threadIdx.y, blockDim.y);
    sum = group_sum(sum, threadIdx.y, blockDim.y, blockDim.x);
    if (threadIdx.y == 0 && col < n) out[(blockIdx.z * m + row) * n + col] = sum;
}
