// The reductions of chapters 11 and 15. Every thread that takes part gets the result.
#pragma once
#include "state.h"

#define WARP 32
#define ALL_LANES 0xffffffffu

// Each works on groups of LANES neighbouring lanes. The whole warp must call it.
template <int LANES> static __device__ float group_sum(float value) {
    for (int distance = LANES / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

template <int LANES> static __device__ float group_max(float value) {
    for (int distance = LANES / 2; distance > 0; distance /= 2)
        value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
}
