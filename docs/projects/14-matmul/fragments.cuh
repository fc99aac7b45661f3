// Moving four floats in one instruction, and multiplying fragments. Version 5 introduces these.
#pragma once
#include "problem.h"

// Copies WIDTH floats, 4 or 1, with one load and one store. Four must be aligned to 16 bytes.
template <int WIDTH> static __device__ void copy_floats(float *to, const float *from) {
    if (WIDTH == 4)
        *(float4 *)to = *(const float4 *)from;
    else
        *to = *from;
}

// Loads four neighbours in a row, from a `col` that is a multiple of 4. They are aligned only if
// the length of the rows is a multiple of 4 too.
static __device__ void load4_or_zero(float *to, const float *matrix, size_t rows, size_t cols,
                                     size_t row, size_t col) {
    if (cols % 4 == 0 && row < rows && col < cols)
        copy_floats<4>(to, &matrix[row * cols + col]);
    else
        for (int i = 0; i < 4; i++)
            to[i] = element_or_zero(matrix, rows, cols, row, col + i);
}

// Stores four neighbours in the same way, but not those that lie outside the matrix.
static __device__ void store4_inside(const float *from, float *matrix, size_t rows, size_t cols,
                                     size_t row, size_t col) {
    if (cols % 4 == 0 && row < rows && col < cols)
        copy_floats<4>(&matrix[row * cols + col], from);
    else
        for (int i = 0; i < 4; i++)
            if (row < rows && col + i < cols) matrix[row * cols + col + i] = from[i];
}

// Loads COUNT floats from a shared tile, in groups of four that start `stride` floats apart.
template <int COUNT>
static __device__ void load_fragment(float *to, const float *from, int stride) {
    for (int i = 0; i < COUNT; i += 4)
        copy_floats<4>(&to[i], &from[i / 4 * stride]);
}

// Adds a[i] * b[j] to every sums[i][j]. Every second column goes backwards, so each multiply-add
// shares a factor with the one before it, and the GPU need not read that register again.
template <int TM, int TN>
static __device__ void add_outer_product(float sums[TM][TN], const float *a, const float *b) {
#pragma unroll
    for (int j = 0; j < TN; j++)
        for (int turn = 0; turn < TM; turn++) {
            int i = j % 2 == 0 ? turn : TM - 1 - turn;
            sums[i][j] += a[i] * b[j];
        }
}
