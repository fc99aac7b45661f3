// The last round commits nothing, so its wait leaves the last tile in flight.
// SAYS too weak a wait
#include <cuda_pipeline.h>

#include "../case.h"

__global__ void twice(const float *from, float *to) {
    __shared__ float tiles[2][64];
    int t = threadIdx.x;
    for (int k = -1; k < 4; k++) {
        if (k < 3)
            __pipeline_memcpy_async(&tiles[(k + 1) % 2][t], &from[k * 64 + 64 + t], 4); // NOTE
        if (k < 3) __pipeline_commit();
        __pipeline_wait_prior(1); // NOTE
        __syncthreads();
        if (k >= 0) to[k * 64 + 63 - t] = 2 * tiles[k % 2][63 - t]; // BUG async-copy-pending
        __syncthreads();
    }
}

int main() {
    float *to = on_device(256);
    twice<<<1, 64>>>(uploaded(256), to);
    return device_differs(to, 256, 2);
}
