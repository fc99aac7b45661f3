// Eight neighbouring numbers, which a lane loads at once.
#pragma once
#include "weights.cuh"

const int CHUNK = 8;
template <class Number> struct Chunk { Number at[CHUNK]; };

// One load of 16 bytes. __ldcs tells the caches that these weights will not be needed again soon.
template <class Weight> static __device__ Chunk<Weight> load_chunk(const Weight *first) {
    uint4 bytes = __ldcs((const uint4 *)first);
    Chunk<Weight> chunk;
    memcpy((void *)&chunk, &bytes, sizeof chunk);
    return chunk;
}

static __device__ Chunk<int8_t> load_chunk(const int8_t *first) {
    uint2 bytes = __ldcs((const uint2 *)first);
    Chunk<int8_t> chunk;
    memcpy(&chunk, &bytes, sizeof chunk);
    return chunk;
}

// Eight floats take two loads. Every block reads them, so they should stay in the caches.
static __device__ Chunk<float> load_chunk(const float *first) {
    float4 a = *(const float4 *)first, b = *(const float4 *)(first + 4);
    return {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
}

template <class Weight>
static __device__ float dot(const Chunk<Weight> &weights, const Chunk<float> &x) {
    float sum = 0;
    for (int i = 0; i < CHUNK; i++)
        sum += (float)weights.at[i] * x.at[i];
    return sum;
}
