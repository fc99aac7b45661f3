// One of the arrays was never allocated.
#include "../case.h"

__global__ void copy(const float *from, float *to) {
    to[threadIdx.x] = from[threadIdx.x]; // BUG out-of-bounds or host-pointer-on-device
}

int main() {
    float *from = uploaded(32), *to = NULL;
    copy<<<1, 32>>>(from, to);
    OK(cudaDeviceSynchronize());
    return 0;
}
