// A grid-stride loop steps by the size of a block, so blocks overlap.
// SAYS stride is not the whole grid
#include "../case.h"

__global__ void twice(float *v, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x)
        v[i] *= 2; // BUG data-race
}

int main() {
    float *d = uploaded(1000);
    twice<<<2, 128>>>(d, 1000);
    return device_differs(d, 1000, 2);
}
