// The sums are read while wgmma may still write them.
// NOT WITH CLANG: it puts no hook on a constant element of a local array
// FLAGS -arch=sm_90a
#include "../hopper.h"

__global__ void multiply(const float *from, float *to) {
    __shared__ __align__(128) float tile[TILE];
    for (int i = threadIdx.x; i < TILE; i += 128)
        tile[i] = from[i];
    __syncthreads();
    float d[4] = {0};
    square(d, tile);        // NOTE
    to[threadIdx.x] = d[0]; // BUG async-copy-pending
}

int main() {
    multiply<<<1, 128>>>(uploaded(TILE), on_device(128));
    OK(cudaDeviceSynchronize());
}
