// The kernel is handed memory from malloc.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG host-pointer-on-device
}

int main() {
    float *h = on_heap(256);
    twice<<<1, 256>>>(h, 256);
    OK(cudaDeviceSynchronize());
    return differs(h, 256, 2);
}
