// Half a warp shuffles with a full mask, while the other half waits at the barrier.
// SIMULATOR ONLY: may deadlock a GPU
#include "../case.h"

__global__ void shift(float *v) {
    float x = v[threadIdx.x];
    if (threadIdx.x < 16) x = __shfl_down_sync(0xffffffff, x, 1); // BUG barrier-divergence
    __syncthreads();                                              // NOTE
    v[threadIdx.x] = x;
}

int main() {
    float *d = uploaded(32);
    shift<<<1, 32>>>(d);
    return downloaded(d) != 1;
}
