// The named barrier waits for three warps, and two come.
// BOTH MODES
// SIMULATOR ONLY: it may deadlock
#include "../case.h"

__global__ void meet(void) {
    if (threadIdx.x < 64) asm volatile("bar.sync 1, 96;"); // BUG barrier-divergence
    __syncthreads();
}

int main() {
    meet<<<1, 96>>>();
    OK(cudaDeviceSynchronize());
}
