// Each thread has four places of its own, but indexes them by its number.
// SAYS Each thread has its own copy
// NEVER SAYS <= for <
#include "../case.h"

__global__ void twice(float *v, int n) {
    float scratch[4];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    scratch[threadIdx.x] = v[i];     // BUG out-of-bounds
    v[i] = 2 * scratch[threadIdx.x]; // BUG out-of-bounds
}

int main() {
    float *d = uploaded(64);
    twice<<<2, 32>>>(d, 64);
    return device_differs(d, 64, 2);
}
