// 15-rmsnorm: RMSNorm (write it, about 30 minutes, 10 points)
//
// A language model rescales each row of its data between its layers. Write rmsnorm, which sets
//
//     out[row][i] = in[row][i] * weights[i] / sqrt(the mean of the row's squares + 0.00001)
//
// in and out are rows x cols, and weights has cols elements. All are halves in device memory. rows
// is from 1 to 1000, and cols from 1 to 8192. A value of in can be as large as 4096.
//
// Three of the points are for the profiler's counts. At 32 x 512, your kernels must cost at
// most 6.5 load sectors per 32 elements. (Reading a row of halves once costs 2.)
//
// Check it with `make homework`. Stuck? `make hint EX=15-rmsnorm`.
#include <cuda_fp16.h>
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

__global__ void rmsnorm_kernel(const half *in, const half *weights, half *out, int cols) {
    // BEGIN SOLUTION
    in += blockIdx.x * cols, out += blockIdx.x * cols;
    float squares = 0;
    for (int i = threadIdx.x; i < cols; i += THREADS)
        squares += (float)in[i] * (float)in[i];
    float scale = rsqrtf(block_reduce<SUM>(squares) / cols + 1e-5f);
    for (int i = threadIdx.x; i < cols; i += THREADS)
        out[i] = __float2half((float)in[i] * scale * (float)weights[i]);
    // STARTER: // TODO: normalize this block's row.
    // END SOLUTION
}

void rmsnorm(const half *in, const half *weights, half *out, int rows, int cols) {
    // BEGIN SOLUTION
    rmsnorm_kernel<<<rows, THREADS>>>(in, weights, out, cols);
    CUDA_CHECK_LAUNCH();
    // STARTER: // TODO: launch the kernel.
    // END SOLUTION
}
