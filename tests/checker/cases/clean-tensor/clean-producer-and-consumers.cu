// Correct: the stage is freed after the wait for wgmma.
// FLAGS -arch=sm_90a
// SIMULATOR ONLY: its wait has no bound, so it may deadlock
#include "../hopper.h"

// The last warp loads the tiles, and a warpgroup multiplies them.
__global__ void multiply(const float *from, float *to) {
    __shared__ __align__(128) float tile[TILE];
    __shared__ uint64_t full, empty;
    if (threadIdx.x == 0) init(&full, 1), init(&empty, 128);
    __syncthreads();
    for (int k = 0; k < 3 && threadIdx.x == 128; k++) {
        wait(&empty, (k + 1) % 2);
        expect(&full, sizeof tile);
        load(tile, from, sizeof tile, &full);
    }
    if (threadIdx.x >= 128) return;
    float d[4] = {0};
    for (int k = 0; k < 3; k++) {
        wait(&full, k % 2);
        square(d, tile);
        wait_for_wgmma();
        arrive(&empty);
    }
    to[threadIdx.x] = d[0];
}

int main() {
    float *to = on_device(128), first = 0;
    multiply<<<1, 160>>>(uploaded(TILE), to);
    OK(cudaMemcpy(&first, to, sizeof first, D2H));
    return first != 3 * (1 + 4 + 9 + 32 * 32 + 33 * 33 + 34 * 34 + 35 * 35);
}
