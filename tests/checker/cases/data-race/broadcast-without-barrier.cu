// Thread 0 sets the factor, and all read it at once. The barrier further up is no loop's.
// SAYS a missing __syncthreads()
#include "../case.h"

__device__ void choose(float *factor, const float *tile) {
    if (threadIdx.x == 0) *factor = tile[2]; // NOTE
}

__global__ void scale(float *v) {
    __shared__ float tile[64], factor;
    tile[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    choose(&factor, tile);
    v[threadIdx.x] *= factor; // BUG data-race
}

int main() {
    float *d = uploaded(64);
    scale<<<1, 64>>>(d);
    return device_differs(d, 64, 2);
}
