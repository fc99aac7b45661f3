// 15-loss: the loss, in one pass (go further, about 35 minutes, 10 points)
//
// A model is trained to make its loss small. Each row of scores, rows x cols, rates every word that
// could come next, and answers[row] is the column of the word that really came. Write
// cross_entropy:
//
//     out[row] = -log(the softmax of that row, at column answers[row])
//
// log is the natural logarithm. All three arrays are in device memory. rows is from 1 to 1000, and
// cols from 1 to 50,000. The scores are from -400 to 400, and the answer's score can be 200 below
// the others.
//
// Four of the points are for the profiler's counts, at 2 x 49152. Read each score only once, and
// store no softmax: per 32 scores you may use 4.5 load sectors and 0.1 store sectors.
//
// Check it with `make homework`. Stuck? `make hint EX=15-loss`.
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
    // BEGIN SOLUTION
    scores += blockIdx.x * cols;
    float own_largest = -FLT_MAX, sum = 0;
    for (int i = threadIdx.x; i < cols; i += THREADS) {
        float score = scores[i], earlier = own_largest;
        own_largest = fmaxf(own_largest, score);
        sum = sum * expf(earlier - own_largest) + expf(score - own_largest);
    }
    float largest = block_reduce<MAX>(own_largest);
    sum = block_reduce<SUM>(sum * expf(own_largest - largest));
    if (threadIdx.x > 0) return;
    out[blockIdx.x] = logf(sum) + (largest - scores[answers[blockIdx.x]]);
    // STARTER: // TODO: compute the loss of this block's row.
    // END SOLUTION
}

void cross_entropy(const float *scores, const int *answers, float *out, int rows, int cols) {
    // BEGIN SOLUTION
    loss_kernel<<<rows, THREADS>>>(scores, answers, out, cols);
    CUDA_CHECK_LAUNCH();
    // STARTER: // TODO: launch the kernel.
    // END SOLUTION
}
