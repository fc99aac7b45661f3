// The tile is indexed like the array in global memory, which works only in block 0.
// SAYS counts through the whole grid
#include "../case.h"

__global__ void twice(float *v) {
    __shared__ float tile[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[i] = v[i]; // BUG out-of-bounds
    v[i] = 2 * tile[i];
}

int main() {
    float *d = uploaded(128);
    twice<<<2, 64>>>(d);
    return device_differs(d, 128, 2);
}
