// Attention of one query per block, over the keys and values in the cache.
#pragma once
#include <float.h>

#include "reduce.cuh"

const int KEY_LANES = 8; // the lanes that share one key
const int GROUPS = 64;   // the groups of such lanes in a block
const int ATTENTION_THREADS = GROUPS * KEY_LANES;

// A lane has every eighth float4 of a head, up to QUADS of them. Beyond the head they are 0.
template <int QUADS> static __device__ void load_part(float4 *part, const float *head, int size) {
#pragma unroll
    for (int k = 0; k < QUADS; k++) {
        int i = 4 * (k * KEY_LANES + threadIdx.x % KEY_LANES);
        part[k] = i < size ? *(const float4 *)&head[i] : make_float4(0, 0, 0, 0);
    }
}

static __device__ float dot(float4 a, float4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static __device__ float4 mix(float4 a, float of_a, float4 b, float of_b) {
    return make_float4(a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                       a.w * of_a + b.w * of_b);
}

// What each group found: chapter 15's summary of its scores, and its weighted sum of values.
template <int QUADS> struct Summaries {
    float largest[GROUPS], sum[GROUPS];
    float4 mixed[GROUPS][QUADS * KEY_LANES];
};

// Combines the first `groups` summaries into element `i` of the result.
template <int QUADS> static __device__ float combine(const Summaries<QUADS> &s, int groups, int i) {
    float largest = -FLT_MAX, sum = 0, result = 0;
    for (int group = 0; group < groups; group++)
        largest = fmaxf(largest, s.largest[group]);
    for (int group = 0; group < groups; group++) {
        float scale = __expf(s.largest[group] - largest);
        sum += scale * s.sum[group];
        result += scale * ((const float *)s.mixed[group])[i];
    }
    return result / sum;
}

// One block per head and token. Each group of lanes takes every 64th key, with an online softmax.
template <int QUADS>
__global__ void __launch_bounds__(ATTENTION_THREADS, 1)
    attend(Config c, const float *q, Cache cache, const int *position, float *out) {
    int head = blockIdx.x, token = blockIdx.y, group = threadIdx.x / KEY_LANES;
    int kv_head = head / (c.heads / c.kv_heads);
    int length = *position + token + 1; // a token sees itself, and those before it
    int first = (token * c.heads + head) * c.head_size;

    float4 query[QUADS], key[QUADS], value[QUADS], mixed[QUADS] = {};
    load_part<QUADS>(query, &q[first], c.head_size);
    float largest = -FLT_MAX, sum = 0;
    for (size_t row = group; row < (size_t)length; row += GROUPS) {
        size_t at = (row * c.kv_heads + kv_head) * c.head_size;
        load_part<QUADS>(key, &cache.keys[at], c.head_size);
        load_part<QUADS>(value, &cache.values[at], c.head_size);
        float score = 0;
        for (int k = 0; k < QUADS; k++)
            score += dot(query[k], key[k]);
        score = group_sum<KEY_LANES>(score) * rsqrtf(c.head_size);

        float top = fmaxf(largest, score), old = __expf(largest - top), share = __expf(score - top);
        largest = top;
        sum = sum * old + share;
        for (int k = 0; k < QUADS; k++)
            mixed[k] = mix(mixed[k], old, value[k], share);
    }

    __shared__ Summaries<QUADS> summaries;
    if (threadIdx.x % KEY_LANES == 0)
        summaries.largest[group] = largest, summaries.sum[group] = sum;
    for (int k = 0; k < QUADS; k++)
        summaries.mixed[group][k * KEY_LANES + threadIdx.x % KEY_LANES] = mixed[k];
    __syncthreads();
    if ((int)threadIdx.x < c.head_size)
        out[first + threadIdx.x] = combine(summaries, min(length, GROUPS), threadIdx.x);
}

static void launch_attention(const State *s, Cache cache, int count, cudaStream_t stream) {
    Config c = s->model.config;
    dim3 grid(c.heads, count);
    if (c.head_size <= 64)
        attend<2><<<grid, ATTENTION_THREADS, 0, stream>>>(c, s->q, cache, s->position, s->attended);
    else
        attend<4><<<grid, ATTENTION_THREADS, 0, stream>>>(c, s->q, cache, s->position, s->attended);
}
