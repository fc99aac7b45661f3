// The block has grown, and its shared array has not.
#include "../case.h"

__global__ void reverse(float *v) {
    __shared__ float tile[64];
    tile[threadIdx.x] = v[threadIdx.x]; // BUG out-of-bounds
    __syncthreads();
    v[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
    float *d = uploaded(72);
    reverse<<<1, 72>>>(d);
    return downloaded(d) != 71;
}
