// Only block 0 fills the table, as if blocks shared their shared memory.
#include "../case.h"

__global__ void scale(float *v) {
    __shared__ float factor;
    if (blockIdx.x == 0 && threadIdx.x == 0) factor = 2;
    __syncthreads();
    v[blockIdx.x * blockDim.x + threadIdx.x] *= factor; // BUG uninitialized-read
}

int main() {
    float *d = uploaded(128);
    scale<<<2, 64>>>(d);
    return device_differs(d, 128, 2);
}
