// All 32 lanes call a shuffle whose mask names only the first 16.
// SIMULATOR ONLY: older cards may deadlock
#include "../case.h"

__global__ void scale(float *v) {
    float x = v[threadIdx.x];
    float factor = __shfl_sync(0xffff, x, 2); // BUG inactive-lane
    v[threadIdx.x] = x * factor;
}

int main() {
    float *d = uploaded(32);
    scale<<<1, 32>>>(d);
    return device_differs(d, 32, 2);
}
