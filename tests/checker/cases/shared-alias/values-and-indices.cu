// Two extern arrays of different types are the same memory.
#include "../case.h"

extern __shared__ float values[];

__global__ void keep(const float *v, float *out) {
    extern __shared__ int indices[];
    values[threadIdx.x] = v[threadIdx.x];
    indices[threadIdx.x] = threadIdx.x; // WARN shared-alias
    __syncthreads();
    out[threadIdx.x] = values[indices[threadIdx.x]];
}

int main() {
    keep<<<1, 64, 64 * (sizeof(float) + sizeof(int))>>>(uploaded(64), on_device(64));
    OK(cudaDeviceSynchronize());
}
