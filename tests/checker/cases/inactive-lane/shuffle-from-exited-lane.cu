// Spare threads return early, and the warp's sum then adds values from their lanes.
// SIMULATOR ONLY: older cards may deadlock
// SAYS has ended
#include "../case.h"

__global__ void sum(const float *v, int n, float *total) {
    if (threadIdx.x >= n) return;
    float x = v[threadIdx.x];
    for (int offset = 16; offset > 0; offset /= 2)
        x += __shfl_down_sync(0xffffffff, x, offset); // BUG inactive-lane
    if (threadIdx.x == 0) *total = x;                 // BUG inactive-lane
}

int main() {
    float *total = on_device(1), got;
    sum<<<1, 32>>>(uploaded(25), 25, total);
    OK(cudaMemcpy(&got, total, sizeof got, D2H));
    return got != 300;
}
