// 15-masked: a softmax with a mask (find the bug, about 30 minutes, 10 points)
//
// masked_softmax should set each row of out to the softmax of that row of in, but only over the
// scores for which is_visible is true. The others become 0. All three arrays are rows x cols, in
// device memory. Each row has at least one visible score. Its author tried it on rows of equal
// scores, and it worked.
//
// There are three things to fix. Make it right for rows and cols from 1 to 5000, and keep it at two
// passes over each row.
//
// Check it with `make homework`. Stuck? `make hint EX=15-masked`.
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

    // BEGIN SOLUTION
    float own_largest = -FLT_MAX, sum = 0;
    // STARTER: float own_largest = -INFINITY, sum = 0;
    // END SOLUTION
    for (int i = threadIdx.x; i < cols; i += THREADS) {
        float score = is_visible[i] ? in[i] : -INFINITY;
        // BEGIN SOLUTION
        sum *= expf(own_largest - fmaxf(own_largest, score));
        // END SOLUTION
        own_largest = fmaxf(own_largest, score);
        sum += expf(score - own_largest);
    }
    float largest = block_reduce<MAX>(own_largest);
    // BEGIN SOLUTION
    sum = block_reduce<SUM>(sum * expf(own_largest - largest));
    // STARTER: sum = block_reduce<SUM>(sum);
    // END SOLUTION

    for (int i = threadIdx.x; i < cols; i += THREADS)
        out[i] = is_visible[i] ? expf(in[i] - largest) / sum : 0;
}

void masked_softmax(const float *in, const bool *is_visible, float *out, int rows, int cols) {
    softmax_kernel<<<rows, THREADS>>>(in, is_visible, out, cols);
    CUDA_CHECK_LAUNCH();
}
