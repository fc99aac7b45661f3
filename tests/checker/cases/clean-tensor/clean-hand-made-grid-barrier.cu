// Correct: in a cooperative launch, blocks may wait for each other at a counter.
// SIMULATOR ONLY: it may deadlock
#include <cooperative_groups.h>

#include "../case.h"

__device__ unsigned arrived;

__global__ void mirror(float *v, float *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] *= 2;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < gridDim.x) {
        }
    }
    __syncthreads();
    to[255 - i] = v[255 - i];
}

int main() {
    float *v = uploaded(256), *to = on_device(256);
    void *arguments[] = {&v, &to};
    OK(cudaLaunchCooperativeKernel(mirror, 4, 64, arguments));
    return device_differs(to, 256, 2);
}
