// Several lanes for each row of a matrix, and eight weights in each load.
#pragma once
#include "forward.cuh"
#include "rows.cuh"

// This lane's part of a row times `in`.
template <class Weight>
static __device__ float lane_dot(const Weight *row, const float *in, int cols) {
    float sum = 0;
    for (int start = 0; start < cols; start += 8 * CHUNKS * blockDim.x) {
        Chunk<Weight> weights[CHUNKS];
        Chunk<float> inputs[CHUNKS];
        load_chunks(weights, row, start, cols);
        load_chunks(inputs, in, start, cols);
        for (int k = 0; k < CHUNKS; k++)
            for (int i = 0; i < 8; i++)
                sum += (float)weights[k].at[i] * inputs[k].at[i];
    }
    return sum;
}

// The type is tested outside the loop, so that the loop is nothing but loads and arithmetic.
static __device__ float row_dot(const Matrix &m, int row, const float *in) {
    size_t first = (size_t)row * m.cols;
    float sum;
    if (m.type == BFLOAT16_WEIGHTS)
        sum = lane_dot((const nv_bfloat16 *)m.weights + first, in, m.cols);
    else if (m.type == HALF_WEIGHTS)
        sum = lane_dot((const half *)m.weights + first, in, m.cols);
    else
        sum = lane_dot((const int8_t *)m.weights + first, in, m.cols) * m.scales[row];
    return row_sum(sum);
}

ROW_KERNEL matvec_wide(Matrix m, const float *in, float *out) {
    int row = own_row();
    if (row >= m.rows) return;
    float sum = row_dot(m, row, in);
    if (threadIdx.x == 0) out[row] = sum;
}

static void launch_wide(Matrix m, const float *in, float *out) {
    Launch launch = launch_for(m.rows, WARP);
    matvec_wide<<<launch.grid, launch.block>>>(m, in, out);
}

static void step_wide(State *s) {
    forward(s, 1, launch_wide);
}
