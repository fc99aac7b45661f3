// The guard lets one thread too many through.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n) v[i] *= 2; // BUG out-of-bounds
}

// SAYS thread (232,0,0) of block (3,0,0) reads element 1000 of 1000
int main() {
    float *d;
    OK(cudaMalloc(&d, 1000 * sizeof(float))); // NOTE
    OK(cudaMemset(d, 0, 1000 * sizeof(float)));
    twice<<<4, 256>>>(d, 1000);
    return device_differs(d, 1000, 0);
}
