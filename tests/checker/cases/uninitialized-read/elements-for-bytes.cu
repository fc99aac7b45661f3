// The upload is given an element count, so three quarters never arrive.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG uninitialized-read
}

int main() {
    float *h = on_heap(1024), *d = on_device(1024);
    OK(cudaMemcpy(d, h, 1024, H2D));
    twice<<<4, 256>>>(d, 1024);
    return device_differs(d, 1024, 2);
}
