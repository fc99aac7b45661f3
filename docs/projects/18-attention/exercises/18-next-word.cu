// 18-next-word: attention for one new word (write it, about 35 minutes, 10 points)
//
// When a model writes, it has one new query per head, and keeps the keys and values of all earlier
// words. Write attend_to_cache. For each head, out is the softmax of (q . key) / 8 over all its
// keys, times the values. (8 is the square root of 64.) No key is masked.
//
// q is heads x 64, and k and v are heads x length x 64, all halves. out is heads x 64 floats. All
// are in device memory. heads is from 1 to 32, and length from 1 to 8192. The scores can be over
// 100.
//
// Three of the points are for the profiler's counts, with 4 heads and a length of 128. Per 32
// halves of k and v you may use 2.5 load sectors and 0.1 store sectors. (Reading them once, along
// their rows, costs 2.)
//
// Check it with `make homework`. Stuck? `make hint EX=18-next-word`.
#include <cuda_fp16.h>

#include "common.h"

#define SIZE 64
#define WARP 32
#define ALL_LANES 0xffffffffu

__device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

__global__ void attend_kernel(const half *q, const half *k, const half *v, float *out, int length) {
    // TODO: compute one head's part of out.
}

void attend_to_cache(const half *q, const half *k, const half *v, float *out, int heads,
                     int length) {
    // TODO: launch the kernel.
}
