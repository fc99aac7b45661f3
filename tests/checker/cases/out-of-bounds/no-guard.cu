// The last block runs past the end of the array.
#include "../case.h"

__global__ void twice(float *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] *= 2; // BUG out-of-bounds
}

int main() {
    float *d = uploaded(1000);
    twice<<<4, 256>>>(d);
    return device_differs(d, 1000, 2);
}
