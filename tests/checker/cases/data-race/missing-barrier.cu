// Threads read shared memory that other threads are still filling.
// SAYS a missing __syncthreads()
#include "../case.h"

__global__ void reverse(float *v) {
    __shared__ float tile[64];
    tile[threadIdx.x] = v[threadIdx.x];      // BUG data-race
    v[threadIdx.x] = tile[63 - threadIdx.x]; // BUG data-race
}

int main() {
    float *d = uploaded(64);
    reverse<<<1, 64>>>(d);
    reverse<<<1, 64>>>(d);
    return device_differs(d, 64, 1);
}
