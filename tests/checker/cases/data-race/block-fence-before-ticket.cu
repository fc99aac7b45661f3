// __threadfence_block orders nothing for the last block, and volatile does not help.
// SAYS Neither __threadfence_block() nor volatile
#include "../case.h"

__device__ unsigned finished = 0;

__global__ void sum(const float *v, volatile float *partial, float *total) {
    partial[blockIdx.x] = v[blockIdx.x]; // NOTE
    __threadfence_block();
    unsigned ticket = atomicAdd(&finished, 1);
    for (unsigned block = 0; ticket == gridDim.x - 1 && block < gridDim.x; block++)
        *total += partial[block]; // BUG data-race
}

int main() {
    float *total = uploaded(1);
    sum<<<8, 1>>>(uploaded(8), on_device(8), total);
    return downloaded(total) != 28;
}
