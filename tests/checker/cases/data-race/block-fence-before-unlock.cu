// A lock that blocks share needs __threadfence, and not __threadfence_block.
// SAYS no __threadfence() between the data and the flag
// SIMULATOR ONLY: its wait has no bound, so it may deadlock
#include "../case.h"

__device__ int lock = 0;

__global__ void count_blocks(float *total) {
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    *total += 1; // BUG data-race
    __threadfence_block();
    atomicExch(&lock, 0);
}

int main() {
    float *total = uploaded(1);
    count_blocks<<<8, 1>>>(total);
    return downloaded(total) != 8;
}
