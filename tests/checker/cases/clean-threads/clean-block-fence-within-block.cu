// Correct: __threadfence_block is enough when the last thread of the same block reads the data.
#include "../case.h"

__global__ void sum(const float *v, float *partial, float *total) {
    __shared__ unsigned finished;
    if (threadIdx.x == 0) finished = 0;
    __syncthreads();
    unsigned first = blockIdx.x * blockDim.x;
    partial[first + threadIdx.x] = v[first + threadIdx.x];
    __threadfence_block();
    if (atomicAdd(&finished, 1) != blockDim.x - 1) return;
    __threadfence_block();
    for (unsigned thread = 0; thread < blockDim.x; thread++)
        atomicAdd(total, partial[first + thread]);
}

int main() {
    float *total = uploaded(1);
    sum<<<4, 64>>>(uploaded(256), on_device(256), total);
    return downloaded(total) != 32640;
}
