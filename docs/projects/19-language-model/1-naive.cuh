// A kernel for each operation, and one thread for each row of a matrix.
#pragma once
#include "forward.cuh"

__global__ void matvec_naive(Matrix m, const float *in, float *out) {
    int row = thread_in_grid();
    if (row >= m.rows) return;
    float sum = 0;
    for (int col = 0; col < m.cols; col++)
        sum += weight_at(m, row, col) * in[col];
    out[row] = sum;
}

static void launch_naive(Matrix m, const float *in, float *out) {
    matvec_naive<<<blocks_for(m.rows), THREADS>>>(m, in, out);
}

static void step_naive(State *s) {
    forward(s, 1, launch_naive);
}
