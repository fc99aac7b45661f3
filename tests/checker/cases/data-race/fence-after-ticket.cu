// The fence stands after the ticket, so the last block may read sums that have not arrived.
// SAYS data, fence, flag
#include "../case.h"

__device__ unsigned finished = 0;

__global__ void sum(const float *v, float *partial, float *total) {
    partial[blockIdx.x] = v[blockIdx.x]; // NOTE
    unsigned ticket = atomicAdd(&finished, 1);
    __threadfence();
    for (unsigned block = 0; ticket == gridDim.x - 1 && block < gridDim.x; block++)
        *total += partial[block]; // BUG data-race
}

int main() {
    float *total = uploaded(1);
    sum<<<8, 1>>>(uploaded(8), on_device(8), total);
    return downloaded(total) != 28;
}
