// The last block runs past the end of a managed array.
// SIMULATOR ONLY: uses managed memory
#include "../case.h"

__global__ void twice(float *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] *= 2; // BUG out-of-bounds
}

int main() {
    float *v;
    OK(cudaMallocManaged(&v, 1000 * sizeof(float))); // NOTE
    twice<<<4, 256>>>(ramp(v, 1000));
    OK(cudaDeviceSynchronize());
    return differs(v, 1000, 2);
}
