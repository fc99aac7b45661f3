// Correct: blocks wait at different barriers, but all threads of any one block agree.
#include "../case.h"

__device__ void reverse(float *v) {
    float mine = v[threadIdx.x];
    __syncthreads();
    v[blockDim.x - 1 - threadIdx.x] = mine;
    __syncthreads();
}

__global__ void reverse_repeatedly(float *v) {
    if (blockIdx.x % 2 == 0) return;
    for (unsigned k = 0; k <= blockIdx.x; k++)
        reverse(v + blockIdx.x * blockDim.x);
}

int main() {
    float *d = uploaded(256);
    reverse_repeatedly<<<4, 64>>>(d);
    return device_differs(d, 256, 1);
}
