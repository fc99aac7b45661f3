// Each block's first thread adds to the total, and no barrier spans blocks.
#include "../case.h"

__global__ void count_blocks(float *total) {
    __syncthreads();
    if (threadIdx.x == 0) *total += 1; // BUG data-race
}

int main() {
    float *total = uploaded(1);
    count_blocks<<<4, 32>>>(total);
    return downloaded(total) != 4;
}
