// Correct: blocks take turns at a plain += under a lock made of atomics and fences.
// SIMULATOR ONLY: a spin lock may hang a GPU
#include "../case.h"

__device__ int lock = 0;

__global__ void add_block_numbers(float *total) {
    if (threadIdx.x != 0) return;
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence();
    *total += blockIdx.x;
    __threadfence();
    if (blockIdx.x % 3 == 0)
        atomicExch(&lock, 0);
    else
        lock = 0; // older code gives a lock back like this
}

int main() {
    float *total = uploaded(1);
    add_block_numbers<<<10, 32>>>(total);
    return downloaded(total) != 45;
}
