// Attention of one query per block, over the keys and values in the cache.
#pragma once
#include <float.h>

#include "launch.cuh"
#include "ptx.h"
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
    float4 mixed[GROUPS][QUADS * KEY_LANES + 1]; // padded against bank conflicts
};

// The lanes of a group combine all the summaries into element `i` of the result.
template <int QUADS> static __device__ float combine(const Summaries<QUADS> &s, int i) {
    int lane = threadIdx.x % KEY_LANES;
    float largest = -FLT_MAX, sum = 0, result = 0;
    for (int k = 0; k < GROUPS; k += KEY_LANES)
        largest = fmaxf(largest, s.largest[k + lane]);
    largest = group_max<KEY_LANES>(largest);
    for (int k = 0; k < GROUPS; k += KEY_LANES) {
        float scale = __expf(s.largest[k + lane] - largest);
        sum += scale * s.sum[k + lane];
        result += scale * ((const float *)s.mixed[k + lane])[i];
    }
    return group_sum<KEY_LANES>(result) / group_sum<KEY_LANES>(sum);
}

// Brings the first `count` keys and values to the L2 cache, while the previous kernel finishes.
// Each pair of lanes takes one cache line of a key, and the same line of its value.
static __device__ void prefetch_cache(Config c, Cache cache, int kv_head, int count) {
    const int FLOATS_PER_LINE = 32;
    int group = threadIdx.x / KEY_LANES, lane = threadIdx.x % KEY_LANES;
    int pair = lane / 2, i = pair * FLOATS_PER_LINE;
    for (int row = group; row < count; row += GROUPS) {
        size_t at = (row * c.kv_heads + kv_head) * c.head_size + i;
        if (i < c.head_size) prefetch(lane % 2 ? &cache.keys[at] : &cache.values[at]);
    }
}

// One block per head and token. Each group of lanes takes every 64th key, with an online softmax.
template <int QUADS>
__global__ void __launch_bounds__(ATTENTION_THREADS, 1)
    attend(Config c, const float *q, Cache cache, const int *position, float *out) {
    const int KEYS = 10 / QUADS; // that a group loads at once: as many as the registers allow
    int head = blockIdx.x, token = blockIdx.y, group = threadIdx.x / KEY_LANES;
    int kv_head = head / (c.heads / c.kv_heads);
    int length = *position + token + 1; // a token sees itself, and those before it
    int first = (token * c.heads + head) * c.head_size;
    int lane = threadIdx.x % KEY_LANES;

    prefetch_cache(c, cache, kv_head, min(length, KEYS * GROUPS));
    wait_for_previous_kernel();
    let_next_kernel_start();

    float4 query[QUADS], keys[KEYS][QUADS], values[KEYS][QUADS], mixed[QUADS] = {};
    load_part<QUADS>(query, &q[first], c.head_size);
    float largest = -FLT_MAX, sum = 0;
    for (int start = 0; start < length; start += KEYS * GROUPS) {
#pragma unroll
        for (int j = 0; j < KEYS; j++) {
            size_t inside = min(start + j * GROUPS + group, length - 1);
            size_t at = (inside * c.kv_heads + kv_head) * c.head_size;
            load_part<QUADS>(keys[j], &cache.keys[at], c.head_size);
            load_part<QUADS>(values[j], &cache.values[at], c.head_size);
        }
#pragma unroll
        for (int j = 0; j < KEYS; j++) {
            float score = 0;
            for (int k = 0; k < QUADS; k++)
                score += dot(query[k], keys[j][k]);
            score = group_sum<KEY_LANES>(score) * rsqrtf(c.head_size);
            if (start + j * GROUPS + group >= length) score = -INFINITY;

            float top = fmaxf(largest, score);
            float old = __expf(largest - top), share = __expf(score - top);
            largest = top;
            sum = sum * old + share;
            for (int k = 0; k < QUADS; k++)
                mixed[k] = mix(mixed[k], old, values[j][k], share);
        }
    }

    __shared__ Summaries<QUADS> summaries;
    if (lane == 0) summaries.largest[group] = largest, summaries.sum[group] = sum;
    for (int k = 0; k < QUADS; k++)
        summaries.mixed[group][k * KEY_LANES + lane] = mixed[k];
    __syncthreads();
    for (int i = group; i < c.head_size; i += GROUPS) {
        float result = combine(summaries, i);
        if (lane == 0) out[first + i] = result;
    }
}

static void launch_attention(const State *s, Cache cache, int count, Queue queue) {
    Config c = s->model.config;
    Shape shape = {dim3(c.heads, count), ATTENTION_THREADS};
    launch(c.head_size <= 64 ? attend<2> : attend<4>, shape, queue, c, s->q, cache, s->position,
           s->attended);
}
