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

__global__ void softmax_kernel(const float *in, const bool *is_visible, float *out, int cols) {
    in += blockIdx.x * cols, is_visible += blockIdx.x * cols, out += blockIdx.x * cols;

    float own_largest = -FLT_MAX, sum = 0;
    for (int i = threadIdx.x; i < cols; i += THREADS) {
        if (!is_visible[i]) continue;
        float score = in[i];
        if (score > own_largest) {
            sum *= expf(own_largest - score);
            own_largest = score;
        }
        sum += expf(score - own_largest);
    }
    float largest = block_reduce<MAX>(own_largest);
    sum = block_reduce<SUM>(sum * expf(own_largest - largest));

    for (int i = threadIdx.x; i < cols; i += THREADS)
        out[i] = is_visible[i] ? expf(in[i] - largest) / sum : 0;
}

void masked_softmax(const float *in, const bool *is_visible, float *out, int rows, int cols) {
    softmax_kernel<<<rows, THREADS>>>(in, is_visible, out, cols);
    CUDA_CHECK_LAUNCH();
}
