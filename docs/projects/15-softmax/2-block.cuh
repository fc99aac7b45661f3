// One block per row, so that neighbouring lanes read neighbouring elements.
#pragma once
#include "row_reduce.cuh"

#define THREADS 256

__global__ void softmax_block(const float *in, float *out, size_t cols) {
    in += blockIdx.x * cols, out += blockIdx.x * cols;

    float largest = LOWEST;
    for (size_t i = threadIdx.x; i < cols; i += THREADS)
        largest = fmaxf(largest, in[i]);
    largest = row_reduce<MAX>(largest);

    float sum = 0;
    for (size_t i = threadIdx.x; i < cols; i += THREADS)
        sum += expf(in[i] - largest);
    sum = row_reduce<SUM>(sum);

    for (size_t i = threadIdx.x; i < cols; i += THREADS)
        out[i] = expf(in[i] - largest) / sum;
}

static void launch_block(const Problem *p) {
    softmax_block<<<p->rows, THREADS>>>(p->in, p->out, p->cols);
}
