// Neighbours race first, but a barrier would leave the race between blocks.
// SAYS write to a second array
#include "../case.h"

__global__ void relax(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < n - 1) v[i] = (v[i - 1] + v[i + 1]) / 2; // BUG data-race
}

int main() {
    float *d = uploaded(256);
    relax<<<4, 64>>>(d, 256);
    return device_differs(d, 256, 1);
}
