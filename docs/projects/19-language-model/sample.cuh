// Choosing the next token, on the device.
#pragma once
#include <limits.h>

#include "launch.cuh"
#include "reduce.cuh"

const int SAMPLE_THREADS = WARP * WARP;

// A random number from the Gumbel distribution. It is a hash of its arguments (SplitMix64).
static __device__ float gumbel_noise(uint64_t seed, uint64_t position, int token) {
    uint64_t bits = (position << 32 | token) * 0x9e3779b97f4a7c15u + seed * 0xd1342543de82ef95u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    float uniform = ((unsigned)(bits >> 41) + 0.5f) / (1 << 23); // neither 0 nor 1
    return -logf(-logf(uniform));
}

// One block. It finds the largest logit after adding noise, and moves the position past the batch.
__global__ void __launch_bounds__(SAMPLE_THREADS) sample(State s, int count) {
    wait_for_previous_kernel();
    float best = -INFINITY;
    int best_token = INT_MAX, position = *s.position + count;
#pragma unroll 8
    for (int token = threadIdx.x; token < s.model.config.vocabulary; token += SAMPLE_THREADS) {
        float score = s.logits[token];
        if (s.temperature > 0) score += s.temperature * gumbel_noise(s.seed, position, token);
        if (score > best) best = score, best_token = token;
        if (!isfinite(score)) best = INFINITY, best_token = NO_TOKEN;
    }

    __shared__ float of_warp[WARP];
    __shared__ int chosen;
    float warps_best = group_max<WARP>(best);
    if (threadIdx.x % WARP == 0) of_warp[threadIdx.x / WARP] = warps_best;
    if (threadIdx.x == 0) chosen = INT_MAX;
    __syncthreads();
    if (best == group_max<WARP>(of_warp[threadIdx.x % WARP])) atomicMin(&chosen, best_token);
    __syncthreads();
    if (threadIdx.x == 0) s.tokens[0] = chosen, *s.position = position;
}
