// 19-rope: RoPE on neighbouring pairs (write it, about 25 minutes, 10 points)
//
// Our model pairs each float of a head with the one half a head further on. Other models pair
// neighbours: floats 0 and 1, floats 2 and 3, and so on. Write apply_rope for those.
//
// heads is tokens x head_count x head_size, and you change it in place. Token number t of this
// batch is at position *position + t of the text. Pair number p of each of its heads is the point
// (x, y), and is turned by the angle (*position + t) * frequencies[p]:
//
//     new x = x * cos(angle) - y * sin(angle)
//     new y = x * sin(angle) + y * cos(angle)
//
// All three pointers are to device memory, and heads is aligned to 16 bytes. tokens is from 1 to
// 1000, head_count from 1 to 64, and head_size is an even number up to 256.
//
// Three of the points are for the profiler's counts: per 32 floats you may use 4.5 store sectors.
//
// Check it with `make homework`. Stuck? `make hint EX=19-rope`.
#include "common.h"

#define THREADS 256

__global__ void rope_pairs(float2 *pairs, const float *frequencies, const int *position, int count,
                           int per_token, int per_head) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    int token = i / per_token;
    float angle = (*position + token) * frequencies[i % per_head];
    float c = cosf(angle), s = sinf(angle);
    float2 p = pairs[i];
    pairs[i] = make_float2(p.x * c - p.y * s, p.x * s + p.y * c);
}

void apply_rope(float *heads, const float *frequencies, const int *position, int tokens,
                int head_count, int head_size) {
    int per_head = head_size / 2, per_token = head_count * per_head, count = tokens * per_token;
    rope_pairs<<<divide_rounding_up(count, THREADS), THREADS>>>(
        (float2 *)heads, frequencies, position, count, per_token, per_head);
    CUDA_CHECK_LAUNCH();
}
