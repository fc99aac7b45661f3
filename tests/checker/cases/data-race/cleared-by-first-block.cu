// Block 0 clears the total, and a barrier is taken to hold the other blocks back until it has.
// SAYS cudaMemset
#include "../case.h"

__global__ void count(float *total) {
    if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0; // NOTE
    __syncthreads();
    atomicAdd(total, 1); // BUG data-race
}

int main() {
    float *total = on_device(1);
    count<<<4, 64>>>(total);
    return downloaded(total) != 256;
}
