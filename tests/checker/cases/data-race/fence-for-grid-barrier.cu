// Each block stores its part, fences, and adds up all the parts.
// SAYS waits for no other block
// NEVER SAYS data, fence, flag
#include "../case.h"

__global__ void add_up(float *parts, float *totals) {
    parts[blockIdx.x] = 1; // BUG data-race
    __threadfence();
    totals[blockIdx.x] = parts[0] + parts[1]; // BUG data-race
}

int main() {
    add_up<<<2, 1>>>(uploaded(2), on_device(2));
    OK(cudaDeviceSynchronize());
}
