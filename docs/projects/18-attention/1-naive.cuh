// Three kernels for each head, which pass the whole matrix of scores through global memory.
#pragma once
#include "problem.h"

static __device__ float warp_max(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
}

static __device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

// Each kernel has a block for each query. A query sees the keys up to its own position.
__global__ void score_keys(Problem p) {
    size_t query = blockIdx.x;
    for (size_t key = threadIdx.x; key <= query; key += blockDim.x) {
        float dot = 0;
        for (int i = 0; i < p.size; i++)
            dot += (float)p.q[query * p.size + i] * (float)p.k[key * p.size + i];
        p.scores[query * p.length + key] = dot / sqrtf(p.size);
    }
}

__global__ void softmax_scores(Problem p) {
    size_t query = blockIdx.x;
    float *scores = &p.scores[query * p.length], largest = -INFINITY, sum = 0;
    for (size_t key = threadIdx.x; key <= query; key += WARP)
        largest = fmaxf(largest, scores[key]);
    largest = warp_max(largest);
    for (size_t key = threadIdx.x; key <= query; key += WARP)
        sum += expf(scores[key] - largest);
    sum = warp_sum(sum);
    for (size_t key = threadIdx.x; key <= query; key += WARP)
        scores[key] = expf(scores[key] - largest) / sum;
}

__global__ void mix_values(Problem p) {
    size_t query = blockIdx.x, i = threadIdx.x;
    float sum = 0;
    for (size_t key = 0; key <= query; key++)
        sum += p.scores[query * p.length + key] * (float)p.v[key * p.size + i];
    p.out[query * p.size + i] = __float2half(sum);
}

static void launch_naive(const Problem *p) {
    for (int head = 0; head < p->heads; head++) {
        score_keys<<<p->length, 128>>>(head_of(*p, head));
        softmax_scores<<<p->length, WARP>>>(head_of(*p, head));
        mix_values<<<p->length, p->size>>>(head_of(*p, head));
    }
}
