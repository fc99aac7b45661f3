// The next copy starts while other threads still read that stage.
// SAYS since they last read its stage
#include <cuda_pipeline.h>

#include "../case.h"

__global__ void twice(const float *from, float *to) {
    __shared__ float tiles[2][64];
    int t = threadIdx.x;
    for (int k = -1; k < 4; k++) {
        const float *next = from + (k + 1) * 64;
        if (k < 3) __pipeline_memcpy_async(&tiles[~k & 1][t], next + t, 4); // BUG data-race
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        if (k >= 0) to[k * 64 + 63 - t] = 2 * tiles[k % 2][63 - t]; // BUG data-race
    }
}

int main() {
    float *to = on_device(256);
    twice<<<1, 64>>>(uploaded(256), to);
    return device_differs(to, 256, 2);
}
