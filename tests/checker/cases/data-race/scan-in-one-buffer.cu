// A scan reads and writes one buffer between the same two barriers.
#include "../case.h"

__global__ void scan(float *v) {
    __shared__ float tile[64];
    int t = threadIdx.x;
    tile[t] = v[t];
    for (int step = 1; step < 64; step *= 2) {
        __syncthreads();
        if (t >= step) tile[t] += tile[t - step]; // BUG data-race
    }
    v[t] = tile[t];
}

int main() {
    float *d = uploaded(64);
    scan<<<1, 64>>>(d);
    return downloaded(d + 63) != 2016;
}
