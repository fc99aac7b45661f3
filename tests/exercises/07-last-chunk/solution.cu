// 07-last-chunk: a count that is a little too high (find the bug, about 20 minutes, 10 points)
//
// count_above counts how many of n temperatures in host memory are above `limit`. The device has
// room for `chunk` of them at a time, and little else. On its author's GPU it was right for 1M
// values in chunks of 256K, and too high for 1,000,000. It has two bugs. Fix both, and keep the
// counting on the device.
//
// atomicAdd adds to a number that many threads share, without one thread's sum overwriting
// another's.
//
// Check it with `make homework`. Stuck? `make hint EX=07-last-chunk`.
#include "common.h"

#define BLOCK 256

__global__ void count_kernel(const int *values, size_t n, int limit, unsigned long long *total) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && values[i] > limit) atomicAdd(total, 1ULL);
}

size_t count_above(const int *values, size_t n, int limit, size_t chunk) {
    int *d_values;
    unsigned long long *d_total, total;
    CUDA_CHECK(cudaMalloc(&d_values, chunk * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_total, sizeof total));
    // BEGIN SOLUTION
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof total));
    // END SOLUTION

    for (size_t start = 0; start < n; start += chunk) {
        size_t count = n - start < chunk ? n - start : chunk;
        size_t bytes = count * sizeof(int), blocks = (chunk + BLOCK - 1) / BLOCK;
        CUDA_CHECK(cudaMemcpy(d_values, values + start, bytes, cudaMemcpyHostToDevice));
        // BEGIN SOLUTION
        count_kernel<<<blocks, BLOCK>>>(d_values, count, limit, d_total);
        // STARTER: count_kernel<<<blocks, BLOCK>>>(d_values, chunk, limit, d_total);
        // END SOLUTION
        CUDA_CHECK_LAUNCH();
    }

    CUDA_CHECK(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_values));
    CUDA_CHECK(cudaFree(d_total));
    return total;
}
