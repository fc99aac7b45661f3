// What every version of the matrix product is given.
#pragma once
#include "project.h"

struct Problem {
    const float *a; // m x k, row after row
    const float *b; // k x n
    float *out;     // m x n
    size_t m, k, n;
    float *workspace; // device memory for partial results, which only the last version needs
};

// Divides and rounds up, as in "how many tiles cover this side?".
static inline __host__ __device__ size_t ceil_div(size_t total, size_t part) {
    return (total + part - 1) / part;
}

// Outside its edges a matrix counts as 0, which adds nothing to a sum.
static inline __device__ float element_or_zero(const float *matrix, size_t rows, size_t cols,
                                               size_t row, size_t col) {
    return row < rows && col < cols ? matrix[row * cols + col] : 0;
}
