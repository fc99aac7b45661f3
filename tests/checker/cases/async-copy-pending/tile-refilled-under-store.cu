// The tile is filled again with no wait for the store that reads it.
// FLAGS -arch=sm_90a
#include "../hopper.h"

__global__ void twice(const float *from, float *to) {
    __shared__ __align__(128) float tile[64];
    for (int k = 0; k < 256; k += 64) {
        tile[threadIdx.x] = 2 * from[k + threadIdx.x]; // BUG async-copy-pending
        __syncthreads();
        if (threadIdx.x == 0) store(to + k, tile, sizeof tile); // NOTE
        __syncthreads();
    }
}

int main() {
    float *to = on_device(256);
    twice<<<1, 64>>>(uploaded(256), to);
    return device_differs(to, 256, 2);
}
