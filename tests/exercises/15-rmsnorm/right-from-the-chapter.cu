// A model wrote this from the chapter alone, without seeing the solution.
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
    size_t first = (size_t)blockIdx.x * cols;
    float squares = 0.0f;
    for (int i = threadIdx.x; i < cols; i += THREADS) {
        float x = __half2float(in[first + i]);
        squares += x * x;
    }
    float scale = rsqrtf(block_reduce<SUM>(squares) / cols + 1e-5f);
    for (int i = threadIdx.x; i < cols; i += THREADS)
        out[first + i] = __float2half((float)in[first + i] * (float)weights[i] * scale);
}

void rmsnorm(const half *in, const half *weights, half *out, int rows, int cols) {
    rmsnorm_kernel<<<rows, THREADS>>>(in, weights, out, cols);
    CUDA_CHECK_LAUNCH();
}
