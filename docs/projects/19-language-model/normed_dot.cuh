// A row of a matrix times the RMSNorm of x, in one loop.
#pragma once
#include "rows.cuh"
#include "weights.cuh"

// A vector that has not been through its RMSNorm yet.
struct Unnormed {
    const float *x, *gains;
    float epsilon;
};

struct Sums {
    float dot, squares;
};

template <class Weight> static __device__ Sums lane_sums(const Weight *row, Unnormed in, int cols) {
    Sums sums = {0, 0};
    for (int start = 0; start < cols; start += 8 * CHUNKS * blockDim.x) {
        Chunk<Weight> weights[CHUNKS];
        Chunk<float> x[CHUNKS], gains[CHUNKS];
        load_chunks(weights, row, start, cols);
        load_chunks(x, in.x, start, cols);
        load_chunks(gains, in.gains, start, cols);
        for (int k = 0; k < CHUNKS; k++)
            for (int i = 0; i < 8; i++) {
                sums.dot += (float)weights[k].at[i] * (x[k].at[i] * gains[k].at[i]);
                sums.squares += x[k].at[i] * x[k].at[i];
            }
    }
    return sums;
}

// RMSNorm divides every input by the same number, so we can divide the product instead.
static __device__ float normed_dot(const Matrix &m, int row, Unnormed in) {
    size_t first = (size_t)row * m.cols;
    Sums sums;
    if (m.type == BFLOAT16_WEIGHTS)
        sums = lane_sums((const nv_bfloat16 *)m.weights + first, in, m.cols);
    else if (m.type == HALF_WEIGHTS)
        sums = lane_sums((const half *)m.weights + first, in, m.cols);
    else
        sums = lane_sums((const int8_t *)m.weights + first, in, m.cols), sums.dot *= m.scales[row];
    float mean_square = row_sum(sums.squares) / m.cols;
    return row_sum(sums.dot) * rsqrtf(mean_square + in.epsilon);
}
