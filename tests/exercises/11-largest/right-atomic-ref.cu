// Each thread offers its own element, through libcu++'s atomic_ref.
#include <limits.h>

#include <cuda/atomic>

#include "common.h"

__global__ void start_lowest(int *out) {
    *out = INT_MIN;
}

__global__ void offer(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    cuda::atomic_ref<int, cuda::thread_scope_device> largest(*out);
    if (i < n) largest.fetch_max(in[i], cuda::memory_order_relaxed);
}

void find_largest(const int *in, int *out, int n) {
    start_lowest<<<1, 1>>>(out);
    offer<<<(n + 255) / 256, 256>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
