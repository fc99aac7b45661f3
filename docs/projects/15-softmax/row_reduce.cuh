// Reductions over the blockDim.x threads that share a row. Every thread gets the result.
// Those threads are one warp, or else the whole block, which must consist of whole warps.
#pragma once
#include "problem.h"

#define WARP 32
#define ALL_LANES 0xffffffffu

enum Operation { MAX, SUM };

template <Operation OPERATION> static __device__ float warp_reduce(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        float other = __shfl_xor_sync(ALL_LANES, value, distance);
        value = OPERATION == MAX ? fmaxf(value, other) : value + other;
    }
    return value;
}

// Each operation has its own shared array. So a kernel may call them in turn with no further
// barrier.
template <Operation OPERATION> static __device__ float row_reduce(float value) {
    value = warp_reduce<OPERATION>(value);
    if (blockDim.x == WARP) return value;

    __shared__ float of_warp[WARP];
    unsigned lane = threadIdx.x % WARP;
    if (lane == 0) of_warp[threadIdx.x / WARP] = value;
    __syncthreads();
    float identity = OPERATION == MAX ? LOWEST : 0;
    return warp_reduce<OPERATION>(lane < blockDim.x / WARP ? of_warp[lane] : identity);
}
