// Split-K: each slice of k gets its own blocks, and a second kernel adds up the slices' results.
#pragma once
#include "8-ragged.cuh"
#include "group_sum.cuh"

// Slices start at multiples of 32, which keeps their loads aligned. The last one may be shorter.
static __host__ __device__ size_t slice_length(size_t k, unsigned slices) {
    unsigned pieces = ceil_div(k, 32);
    return (size_t)((pieces + slices - 1) / slices) * 32;
}

// The number of slices, up to `wanted`, that leaves none of them empty.
static unsigned usable_slices(size_t k, size_t wanted) {
    return ceil_div(k, slice_length(k, wanted));
}

// Slice z writes its product to the z-th of several m x n matrices that start at `out`.
template <typename T>
__global__ void __launch_bounds__(T::THREADS, 1)
    matmul_slices(const float *a, const float *b, float *out, size_t m, size_t k, size_t n) {
    size_t length = slice_length(k, gridDim.z), start = blockIdx.z * length;
    T::multiply(a + start, b + start * n, out + blockIdx.z * m * n, m, k, n,
                min(length, k - start));
}

// `parts` has a row of `count` floats for each slice. A column of threads adds up each column.
__global__ void __launch_bounds__(SUM_THREADS, 1)
    add_slices(const float *parts, float *out, unsigned slices, unsigned count) {
    unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (unsigned first = threadIdx.y; first < slices; first += BATCH * blockDim.y)
#pragma unroll
        for (int i = 0; i < BATCH; i++)
            sum += element_or_zero(parts, slices, count, first + i * blockDim.y, col);
    sum = group_sum(sum, threadIdx.y, blockDim.y, blockDim.x);
    if (threadIdx.y == 0 && col < count) out[col] = sum;
}

static void launch_add_slices(const Problem *p, unsigned slices) {
    unsigned count = p->m * p->n, group = group_size(slices, 32);
    dim3 block(SUM_THREADS / group, group);
    add_slices<<<ceil_div(count, block.x), block>>>(p->workspace, p->out, slices, count);
}
