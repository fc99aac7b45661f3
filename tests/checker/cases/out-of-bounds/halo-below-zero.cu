// threadIdx.x is unsigned, so the left neighbours of thread 0 have huge indices.
// SAYS halo
#include "../case.h"

__global__ void smooth(const float *v, float *out) {
    __shared__ float line[64];
    line[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    float sum = 0;
    for (int d = -2; d <= 2; d++)
        sum += line[threadIdx.x + d]; // BUG out-of-bounds
    out[threadIdx.x] = sum;
}

int main() {
    smooth<<<1, 64>>>(uploaded(64), on_device(64));
    OK(cudaDeviceSynchronize());
}
