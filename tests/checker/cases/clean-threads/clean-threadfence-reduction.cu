// Correct: the block that finishes last adds up the others' sums, ordered by a fence and a ticket.
#include "../case.h"

__device__ unsigned finished = 0;

__global__ void sum(const float *v, volatile float *partial, float *total) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        float mine = 0;
        for (int k = 0; k < 32; k++)
            mine += v[blockIdx.x * 32 + k];
        partial[blockIdx.x] = mine;
        __threadfence();
        is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x) atomicAdd(total, partial[threadIdx.x]);
}

int main() {
    float *total = uploaded(1);
    sum<<<8, 32>>>(uploaded(256), on_device(8), total);
    return downloaded(total) != 32640;
}
