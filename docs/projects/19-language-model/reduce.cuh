// The reductions of chapters 11 and 15. Every thread that takes part gets the result.
#pragma once
#include "state.h"

#define WARP 32
#define ALL_LANES 0xffffffffu

// Sums over LANES neighbouring lanes. The other groups in the warp need not call it.
template <int LANES> static __device__ float group_sum(float value) {
    unsigned group = ALL_LANES >> (WARP - LANES) << (threadIdx.x % WARP / LANES * LANES);
    for (int distance = LANES / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(group, value, distance);
    return value;
}

static __device__ float warp_max(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
}
