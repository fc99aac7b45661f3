// A kernel is launched on memory that has been freed.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG use-after-free
}

int main() {
    float *kept = uploaded(256), *d = uploaded(256);
    OK(cudaFree(d)); // NOTE
    twice<<<1, 256>>>(d, 256);
    return device_differs(kept, 256, 1);
}
