// Scans of one value per thread: across a warp, and across a block.
#pragma once

#define ALL_LANES 0xffffffffu
#define WARP 32
#define THREADS 1024 // 32 warps, so one warp can scan the sums of all the warps

// Returns the sum of `value` over lanes 0 to `lane`. All 32 lanes must call it.
static inline __device__ unsigned warp_scan(unsigned value, int lane) {
    for (int distance = 1; distance < WARP; distance *= 2) {
        unsigned below = __shfl_up_sync(ALL_LANES, value, distance);
        if (lane >= distance) value += below;
    }
    return value;
}

typedef struct {
    unsigned before; // the sum of the values of all the threads before this one
    unsigned total;  // the sum of the values of the whole block
} Sums;

// Scans `value` across the block. Every thread of the block must call it.
static inline __device__ Sums block_scan(unsigned value) {
    __shared__ unsigned warp_sums[WARP];
    int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;

    unsigned inclusive = warp_scan(value, lane);
    if (lane == WARP - 1) warp_sums[warp] = inclusive;
    __syncthreads();
    if (warp == 0) warp_sums[lane] = warp_scan(warp_sums[lane], lane);
    __syncthreads();

    unsigned before_warp = warp > 0 ? warp_sums[warp - 1] : 0;
    Sums sums = {before_warp + inclusive - value, warp_sums[WARP - 1]};
    __syncthreads(); // all threads must read warp_sums before the next call overwrites it
    return sums;
}
