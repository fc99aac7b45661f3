// __syncwarp orders one warp, and the exchange spans two.
#include "../case.h"

__global__ void reverse(float *v) {
    __shared__ float tile[64];
    tile[threadIdx.x] = v[threadIdx.x]; // BUG data-race
    __syncwarp();
    v[threadIdx.x] = tile[63 - threadIdx.x]; // BUG data-race
}

int main() {
    float *d = uploaded(64);
    reverse<<<1, 64>>>(d);
    return downloaded(d) != 63;
}
