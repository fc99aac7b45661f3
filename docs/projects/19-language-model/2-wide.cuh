// Many lanes share four rows of a matrix, and each load gets eight weights.
#pragma once
#include "forward.cuh"
#include "rows.cuh"

template <bool HAS_NORM> ROW_KERNEL matvec_wide(Matrix m, Input in, float *out) {
    int first = ROWS * own_group();
    Sums sums = multiply_rows<HAS_NORM>(rows_from(m, first), in);
    if (threadIdx.x > 0) return;
    for (int r = 0; r < ROWS; r++)
        if (first + r < m.rows) out[first + r] = sums.of_row[r];
}

static void launch_wide(Matrix m, const float *in, float *out) {
    Shape shape = shape_for(m.rows, m.cols);
    matvec_wide<false><<<shape.grid, shape.block>>>(m, {in, NULL, 0}, out);
}

static void step_wide(State *s) {
    forward(s, 1, launch_wide);
}
