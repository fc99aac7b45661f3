// Thread 0 clears the counter while the others already add to it.
#include "../case.h"

__global__ void count(float *out) {
    __shared__ int threads;
    if (threadIdx.x == 0) threads = 0; // BUG data-race
    atomicAdd(&threads, 1);            // BUG data-race
    __syncthreads();
    if (threadIdx.x == 0) *out = threads;
}

int main() {
    float *out = on_device(1);
    count<<<1, 64>>>(out);
    return downloaded(out) != 64;
}
