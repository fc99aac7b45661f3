// A model wrote this from the chapter alone, without seeing the solution.
#include <cuda_fp16.h>

#include "common.h"

#define SIZE 64
#define WARP 32
#define WARPS 4
#define ALL_LANES 0xffffffffu

__device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

__global__ void attend_kernel(const half *q, const half *k, const half *v, float *out, int length) {
    __shared__ float largest_of[WARPS], sum_of[WARPS], mixed_of[WARPS][SIZE];
    int head = blockIdx.x, warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    float2 query = __half22float2(((const half2 *)&q[head * SIZE])[lane]);

    // Each warp takes every fourth key, and each lane two columns.
    float largest = -INFINITY, sum = 0, mixed[2] = {0, 0};
    for (int j = warp; j < length; j += WARPS) {
        size_t row = ((size_t)head * length + j) * SIZE;
        float2 key = __half22float2(((const half2 *)&k[row])[lane]);
        float2 value = __half22float2(((const half2 *)&v[row])[lane]);
        float score = warp_sum(query.x * key.x + query.y * key.y) / 8;
        float earlier = largest;
        largest = fmaxf(largest, score);
        float rescale = expf(earlier - largest), weight = expf(score - largest);
        sum = sum * rescale + weight;
        mixed[0] = mixed[0] * rescale + weight * value.x;
        mixed[1] = mixed[1] * rescale + weight * value.y;
    }
    if (lane == 0) {
        largest_of[warp] = largest;
        sum_of[warp] = sum;
    }
    mixed_of[warp][2 * lane] = mixed[0];
    mixed_of[warp][2 * lane + 1] = mixed[1];
    __syncthreads();

    if (threadIdx.x >= SIZE) return;
    for (int w = 0; w < WARPS; w++)
        largest = fmaxf(largest, largest_of[w]);
    float total = 0, column = 0;
    for (int w = 0; w < WARPS; w++) {
        float rescale = expf(largest_of[w] - largest);
        total += sum_of[w] * rescale;
        column += mixed_of[w][threadIdx.x] * rescale;
    }
    out[head * SIZE + threadIdx.x] = column / total;
}

void attend_to_cache(const half *q, const half *k, const half *v, float *out, int heads,
                     int length) {
    attend_kernel<<<heads, WARPS * WARP>>>(q, k, v, out, length);
    CUDA_CHECK_LAUNCH();
}
