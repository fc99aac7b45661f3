// Correct: values from absent lanes and from unset memory are fetched, but never used.
#include "../case.h"

// The upper lanes add rubbish from lanes 16 and up, but lane 0's sum does not depend on theirs.
__global__ void half_warp_sum(const float *v, float *total) {
    if (threadIdx.x >= 16) return;
    float x = v[threadIdx.x];
    for (int gap = 8; gap > 0; gap /= 2)
        x += __shfl_down_sync(0xffff, x, gap);
    if (threadIdx.x == 0) *total = x;
}

__global__ void guarded_top(const float *v, int n, float *top) {
    unsigned mask = __ballot_sync(0xffffffff, threadIdx.x < n);
    if (threadIdx.x >= n) return;
    int x = (int)v[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2) {
        int other = __shfl_down_sync(mask, x, gap);
        if (threadIdx.x + gap < n) x = max(x, other);
    }
    if (threadIdx.x == 0) *top = x;
}

__global__ void broadcast(float *v, long long *ticks) {
    float factor, whole, pair[2];
    int i, unused;
    unsigned char shade;
    if (threadIdx.x == 0) factor = 2;
    factor = __shfl_sync(0xffffffff, factor, 0);
    for (i = 0; i < 2; i++)
        pair[i] = modff(v[threadIdx.x], &whole);
    if (threadIdx.x < 32) shade = 0xde + threadIdx.x % 2 * 0x21;
    v[threadIdx.x] = factor * whole + pair[0] + pair[1] + (shade == 0);
    ticks[threadIdx.x] = clock64(); // differs from run to run, whatever the rubbish is
}

// The spare threads add up the part of the tile that nothing has loaded, and store nothing.
__global__ void add_neighbour(float *v, int n) {
    __shared__ float tile[32];
    if (threadIdx.x < n) tile[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    float sum = tile[threadIdx.x] + tile[threadIdx.x / 2];
    if (threadIdx.x < n) v[threadIdx.x] = sum;
}

int main() {
    float *v = uploaded(32), *result = on_device(2), got[2];
    half_warp_sum<<<1, 32>>>(v, result);
    guarded_top<<<1, 32>>>(v, 21, result + 1);
    add_neighbour<<<1, 32>>>(uploaded(20), 20);
    broadcast<<<1, 32>>>(v, (long long *)on_device(64));
    OK(cudaMemcpy(got, result, sizeof got, D2H));
    return got[0] != 120 || got[1] != 20 || device_differs(v, 32, 2);
}
