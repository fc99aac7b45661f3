// The upload's length is the size of the pointer.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG uninitialized-read
}

int main() {
    float *h = on_heap(64), *d = on_device(64);
    const size_t bytes = sizeof h;
    OK(cudaMemcpy(d, h, bytes, H2D));
    twice<<<1, 64>>>(d, 64);
    return device_differs(d, 64, 2);
}
