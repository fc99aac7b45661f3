// Unwritten memory is copied on the device, and a kernel reads the copy.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG uninitialized-read
}

int main() {
    float *current = uploaded(64), *next = on_device(64);
    OK(cudaMemcpy(current, next, 64 * sizeof(float), D2D)); // BUG uninitialized-read
    twice<<<1, 64>>>(current, 64);
    return device_differs(current, 64, 2);
}
