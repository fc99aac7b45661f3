// Reading weights as floats, in whichever type they are stored.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "state.h"

static inline __host__ __device__ float weight_at(const Matrix &m, int row, int col) {
    size_t i = (size_t)row * m.cols + col;
    if (m.type == BFLOAT16_WEIGHTS) return ((const nv_bfloat16 *)m.weights)[i];
    if (m.type == HALF_WEIGHTS) return ((const half *)m.weights)[i];
    return ((const int8_t *)m.weights)[i] * m.scales[row];
}
