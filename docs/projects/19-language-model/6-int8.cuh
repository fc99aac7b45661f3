// Weights in 8 bits. The kernels stay the same, and read half as many bytes.
#pragma once
#include "5-overlap.cuh"

// One warp per row. The row's largest weight becomes 127 or -127, and the others are rounded.
__global__ void quantize(Matrix m, int8_t *weights, float *scales) {
    int row = thread_in_grid() / WARP, lane = threadIdx.x % WARP;
    if (row >= m.rows) return;
    float largest = FLT_MIN; // not 0, since we divide by it
    for (int col = lane; col < m.cols; col += WARP) {
        float weight = weight_at(m, row, col);
        largest = fmaxf(largest, isnan(weight) ? INFINITY : fabsf(weight)); // fmaxf hides a NaN
    }
    float scale = group_max<WARP>(largest) / 127;
    for (int col = lane; col < m.cols; col += WARP)
        weights[(size_t)row * m.cols + col] = __float2int_rn(weight_at(m, row, col) / scale);
    if (lane == 0) scales[row] = scale;
}

// Replaces a matrix in device memory by one with 8-bit weights.
static Matrix to_8_bits(Matrix m) {
    int8_t *weights;
    float *scales;
    CUDA_CHECK(cudaMalloc(&weights, (size_t)m.rows * m.cols));
    CUDA_CHECK(cudaMalloc(&scales, m.rows * sizeof(float)));
    quantize<<<blocks_for(m.rows * WARP), THREADS>>>(m, weights, scales);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFree((void *)m.weights));
    return {INT8_WEIGHTS, m.rows, m.cols, weights, scales};
}
