// A model wrote this from the chapter alone, without seeing the solution.
#include <cuda_fp16.h>

#include "common.h"

#define SIZE 64
#define WARP 32
#define ALL_LANES 0xffffffffu
#define QUERIES 8 // per block: one for each warp
#define KEYS WARP // per tile: one for each lane

__device__ float warp_max(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
}

__device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

__global__ void attention_kernel(const half *q, const half *k, const half *v, float *out,
                                 int length) {
    __shared__ float keys[KEYS][SIZE + 1], values[KEYS][SIZE];
    int lane = threadIdx.x % WARP, query = blockIdx.x * QUERIES + threadIdx.x / WARP;
    const half *own = &q[min(query, length - 1) * SIZE];

    float largest = -INFINITY, sum = 0, mixed[2] = {};
    for (int first = 0; first < (int)(blockIdx.x + 1) * QUERIES; first += KEYS) {
        for (int i = threadIdx.x; i < KEYS * SIZE; i += blockDim.x) {
            bool is_inside = first + i / SIZE < length;
            keys[i / SIZE][i % SIZE] = is_inside ? (float)k[first * SIZE + i] : 0;
            values[i / SIZE][i % SIZE] = is_inside ? (float)v[first * SIZE + i] : 0;
        }
        __syncthreads();

        float dot = 0, earlier = largest;
        for (int i = 0; i < SIZE; i++)
            dot += (float)own[i] * keys[lane][i];
        float score = first + lane <= query ? dot / 8 : -INFINITY;
        largest = fmaxf(largest, warp_max(score));
        float rescale = expf(earlier - largest), weight = expf(score - largest);
        sum = sum * rescale + warp_sum(weight);
        mixed[0] *= rescale;
        mixed[1] *= rescale;
        for (int key = 0; key < KEYS; key++) {
            float weight_of_key = __shfl_sync(ALL_LANES, weight, key);
            mixed[0] += weight_of_key * values[key][lane];
            mixed[1] += weight_of_key * values[key][WARP + lane];
        }
        __syncthreads();
    }
    if (query >= length) return;
    out[query * SIZE + lane] = mixed[0] / sum;
    out[query * SIZE + WARP + lane] = mixed[1] / sum;
}

void attention(const half *q, const half *k, const half *v, float *out, int length) {
    attention_kernel<<<(length + QUERIES - 1) / QUERIES, QUERIES * WARP>>>(q, k, v, out, length);
    CUDA_CHECK_LAUNCH();
}
