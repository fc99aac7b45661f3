// Each thread reads the whole tile, its own element too, and refills it with no second barrier.
// SAYS no barrier between the rounds
// NEVER SAYS atomicAdd
#include "../case.h"

__global__ void sum_tiles(const float *v, float *sums) {
    __shared__ float tile[64];
    float sum = 0;
    for (int start = 0; start < 128; start += 64) {
        tile[threadIdx.x] = v[start + threadIdx.x]; // NOTE
        __syncthreads();
        for (int i = 0; i < 64; i++)
            sum += tile[i]; // BUG data-race
    }
    sums[threadIdx.x] = sum;
}

int main() {
    float *sums = uploaded(64);
    sum_tiles<<<1, 64>>>(uploaded(128), sums);
    return downloaded(sums) != 8128;
}
