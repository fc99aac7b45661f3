// Each warp sums its values in registers, with shuffles. Shared memory holds one sum per warp.
#pragma once
#include "problem.h"

#define WARP 32
#define ALL_LANES 0xffffffffu

// Returns the sum of `value` over the warp, in every lane. All 32 lanes must call it.
static __device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

// Sums `value` over the block and adds the result to *total. Every thread must call it, once.
static __device__ void add_block_to_total(float value, double *total) {
    __shared__ float warp_sums[THREADS / WARP];
    float sum = warp_sum(value);
    if (threadIdx.x % WARP == 0) warp_sums[threadIdx.x / WARP] = sum;
    __syncthreads();

    if (threadIdx.x >= WARP) return; // only warp 0 continues, which is safe: no barrier follows
    sum = warp_sum(threadIdx.x < THREADS / WARP ? warp_sums[threadIdx.x] : 0);
    if (threadIdx.x == 0) atomicAdd(total, (double)sum);
}

__global__ void sum_shuffles(const float *in, double *total, size_t count) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    add_block_to_total(i < count ? in[i] : 0, total);
}

static void launch_shuffles(const Problem *p) {
    clear_total(p);
    sum_shuffles<<<blocks_for(p, THREADS), THREADS>>>(p->in, p->total, p->count);
    round_total<<<1, 1>>>(p->total, p->out);
}
