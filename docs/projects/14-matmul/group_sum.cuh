// Letting a group of threads share one long sum. They add in a fixed order, so results repeat.
#pragma once
#include "problem.h"

#define SUM_THREADS 256 // the size of a block whose threads form such groups
#define BATCH 8         // the number of terms that a thread loads before it waits for the first

// The number of threads that should share a sum: a power of two, and at most `limit`.
static unsigned group_size(size_t terms, unsigned limit) {
    unsigned size = 1;
    while (size < limit && size * BATCH < terms)
        size *= 2;
    return size;
}

// Chapter 11's tree, for each group of a block. A group is `size` threads whose numbers in the
// block are `stride` apart, and `rank` is this thread's place in it. Rank 0 gets the group's total.
static __device__ float group_sum(float value, unsigned rank, unsigned size, unsigned stride) {
    __shared__ float sums[SUM_THREADS];
    unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    sums[thread] = value;
    for (unsigned half = size / 2; half > 0; half /= 2) {
        __syncthreads();
        if (rank < half) sums[thread] += sums[thread + half * stride];
    }
    return sums[thread];
}

// One thread's part of a row of a times a column of b: the terms rank, rank + size, and so on.
static __device__ float partial_dot(const float *a_row, const float *b_col, size_t n,
                                    unsigned length, unsigned rank, unsigned size) {
    float sum = 0;
    a_row += rank, b_col += rank * n;
    for (unsigned i = rank; i < length;) {
        float from_a[BATCH], from_b[BATCH];
        for (int j = 0; j < BATCH; j++, i += size, a_row += size, b_col += size * n) {
            from_a[j] = i < length ? *a_row : 0;
            from_b[j] = i < length ? *b_col : 0;
        }
        for (int j = 0; j < BATCH; j++)
            sum += from_a[j] * from_b[j];
    }
    return sum;
}
