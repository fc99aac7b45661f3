// The launch's third argument is given an element count.
#include "../case.h"

__global__ void reverse(float *v) {
    extern __shared__ float tile[];
    tile[threadIdx.x] = v[threadIdx.x]; // BUG out-of-bounds
    __syncthreads();
    v[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
    float *d = uploaded(32);
    reverse<<<1, 32, 32>>>(d);
    return downloaded(d) != 31;
}
