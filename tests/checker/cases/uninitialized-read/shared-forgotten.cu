// The tile lacks __shared__, so each thread has one of its own.
// SAYS lacks __shared__
#include "../case.h"

__global__ void reverse(float *v) {
    float tile[64];
    tile[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    v[threadIdx.x] = tile[63 - threadIdx.x]; // BUG uninitialized-read
}

int main() {
    float *d = uploaded(64);
    reverse<<<1, 64>>>(d);
    return downloaded(d) != 63;
}
