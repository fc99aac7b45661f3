// A block's histogram starts from whatever shared memory held.
#include "../case.h"

__global__ void histogram(const float *v, float *out) {
    __shared__ int bins[8];
    atomicAdd(&bins[(int)v[threadIdx.x] % 8], 1); // BUG uninitialized-read
    __syncthreads();
    if (threadIdx.x < 8) out[threadIdx.x] = bins[threadIdx.x];
}

int main() {
    float *out = on_device(8);
    histogram<<<1, 64>>>(uploaded(64), out);
    return downloaded(out) != 8;
}
