// The host reads through a device pointer.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2;
}

int main() {
    float *d = uploaded(256);
    twice<<<1, 256>>>(d, 256);
    OK(cudaDeviceSynchronize());
    return d[3] != 6; // BUG device-pointer-on-host
}
