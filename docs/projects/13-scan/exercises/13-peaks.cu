// 13-peaks: the highest so far (find the bug, about 30 minutes, 10 points)
//
// A scan works with max as well as with +. running_peaks should set out[i] to the largest of in[0]
// to in[i]. Both arrays stay in device memory, and in must not change.
//
//     in    -5 -7  2  1  4  3
//     out   -5 -5  2  2  4  4
//
// To save a launch, the block that happens to finish last also scans the peaks of the tiles. No
// block ever waits for another. The blocks count themselves in a __device__ variable, which
// lies in global memory and starts at 0 when the program does.
//
// It passed its author's test: one call, with positive numbers. There are three things to fix.
// Make it right for any ints, for any n from 1 to 100,000, and on every call. Keep a thread per
// element.
//
// Check it with `make homework`. Stuck? `make hint EX=13-peaks`.
#include <limits.h>

#include "common.h"

#define THREADS 256

__device__ unsigned finished_tiles;

// Each thread gets the largest value of the threads up to and including itself.
__device__ int block_peak(int value) {
    __shared__ int warp_peaks[THREADS / 32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    for (int distance = 1; distance < 32; distance *= 2) {
        int below = __shfl_up_sync(0xffffffffu, value, distance);
        if (lane >= distance) value = max(value, below);
    }
    if (lane == 31) warp_peaks[warp] = value;
    __syncthreads();

    int before = 0;
    for (int other = 0; other < warp; other++)
        before = max(before, warp_peaks[other]);
    return max(before, value);
}

__global__ void scan_tiles(const int *in, int *out, int n, int *tile_peaks) {
    int i = blockIdx.x * THREADS + threadIdx.x;
    int peak = block_peak(in[min(i, n - 1)]);
    if (i < n) out[i] = peak;
    if (threadIdx.x != THREADS - 1) return;

    tile_peaks[blockIdx.x] = peak;
    if (atomicAdd(&finished_tiles, 1) != gridDim.x - 1) return;

    __threadfence(); // read the counter, and only then the peaks
    for (unsigned tile = 1; tile < gridDim.x; tile++)
        tile_peaks[tile] = max(tile_peaks[tile], tile_peaks[tile - 1]);
}

__global__ void raise_tiles(int *out, int n, const int *tile_peaks) {
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n && blockIdx.x > 0) out[i] = max(out[i], tile_peaks[blockIdx.x - 1]);
}

void running_peaks(const int *in, int *out, int n) {
    int tiles = (n + THREADS - 1) / THREADS, *tile_peaks;
    CUDA_CHECK(cudaMalloc(&tile_peaks, tiles * sizeof(int)));
    scan_tiles<<<tiles, THREADS>>>(in, out, n, tile_peaks);
    raise_tiles<<<tiles, THREADS>>>(out, n, tile_peaks);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFree(tile_peaks));
}
