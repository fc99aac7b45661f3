// The index lacks `* blockDim.x`, so the outputs of different blocks collide.
// SAYS the same index
// NEVER SAYS atomic
#include "../case.h"

__global__ void number(float *out) {
    int i = blockIdx.x + threadIdx.x;
    out[i] = blockIdx.x * blockDim.x + threadIdx.x; // BUG data-race
}

int main() {
    float *out = uploaded(256);
    number<<<4, 64>>>(out);
    return device_differs(out, 256, 1);
}
