// For n = 1. A row of threads shares each sum, so that a warp reads along a row of a.
#include "split_k.cuh"

__global__ void __launch_bounds__(SUM_THREADS, 1)
    matrix_vector(const float *a, const float *b, float *out, size_t m, size_t k, size_t n) {
    size_t row = (size_t)blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x;
    size_t length = slice_length(k, gridDim.z), start = blockIdx.z * length;

    float sum = 0;
    if (row < m)
        sum = partial_dot(&a[row * k + start], &b[start * n + col], n, min(length, k - start),
                          threadIdx.x, blockDim.x);
    sum = group_sum(sum, threadIdx.x, blockDim.x, 1);
    if (threadIdx.x == 0 && row < m) out[(blockIdx.z * m + row) * n + col] = sum;
}
