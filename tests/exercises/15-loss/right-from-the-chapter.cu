// A model wrote this from the chapter alone, without seeing the solution.
#include <float.h>

#include "common.h"

#define THREADS 256
#define WARP 32
#define ALL_LANES 0xffffffffu

enum Operation { MAX, SUM };

template <Operation OPERATION> __device__ float warp_reduce(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        float other = __shfl_xor_sync(ALL_LANES, value, distance);
        value = OPERATION == MAX ? fmaxf(value, other) : value + other;
    }
    return value;
}

// Every thread of the block must call it, and gets the result. Call it once for each operation.
template <Operation OPERATION> __device__ float block_reduce(float value) {
    __shared__ float of_warp[THREADS / WARP];
    int lane = threadIdx.x % WARP;
    value = warp_reduce<OPERATION>(value);
    if (lane == 0) of_warp[threadIdx.x / WARP] = value;
    __syncthreads();
    return warp_reduce<OPERATION>(lane < THREADS / WARP ? of_warp[lane]
                                  : OPERATION == MAX    ? -FLT_MAX
                                                        : 0);
}

__global__ void loss_kernel(const float *scores, const int *answers, float *out, int cols) {
    const float *row = scores + (size_t)blockIdx.x * cols;
    float own_largest = -FLT_MAX, sum = 0.0f;
    for (int i = threadIdx.x; i < cols; i += THREADS) {
        float score = row[i];
        float new_largest = fmaxf(own_largest, score);
        sum = sum * expf(own_largest - new_largest) + expf(score - new_largest);
        own_largest = new_largest;
    }
    float largest = block_reduce<MAX>(own_largest);
    sum = block_reduce<SUM>(sum * expf(own_largest - largest));
    if (threadIdx.x == 0) out[blockIdx.x] = largest + logf(sum) - row[answers[blockIdx.x]];
}

void cross_entropy(const float *scores, const int *answers, float *out, int rows, int cols) {
    loss_kernel<<<rows, THREADS>>>(scores, answers, out, cols);
    CUDA_CHECK_LAUNCH();
}
