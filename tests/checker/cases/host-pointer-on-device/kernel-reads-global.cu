// The kernel is handed one of the host's global arrays.
#include "../case.h"

float table[64];

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG host-pointer-on-device
}

int main() {
    twice<<<1, 64>>>(ramp(table, 64), 64);
    OK(cudaDeviceSynchronize());
    return differs(table, 64, 2);
}
