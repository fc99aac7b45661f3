// The online softmax: one pass finds both the largest value and the sum.
#pragma once
#include "2-block.cuh"

// Each sum was taken with its own largest value, so it is rescaled to the common one.
static __device__ Summary combine(Summary a, Summary b) {
    float largest = fmaxf(a.largest, b.largest);
    return {largest, a.sum * expf(a.largest - largest) + b.sum * expf(b.largest - largest)};
}

// The same for the summaries of all the threads of a row.
static __device__ Summary combine_row(Summary own) {
    float largest = row_reduce<MAX>(own.largest);
    return {largest, row_reduce<SUM>(own.sum * expf(own.largest - largest))};
}

__global__ void softmax_online(const float *in, float *out, size_t cols) {
    in += blockIdx.x * cols, out += blockIdx.x * cols;

    Summary own = {LOWEST, 0};
    for (size_t i = threadIdx.x; i < cols; i += THREADS)
        own = combine(own, {in[i], 1});
    Summary row = combine_row(own);

    for (size_t i = threadIdx.x; i < cols; i += THREADS)
        out[i] = expf(in[i] - row.largest) / row.sum;
}

static void launch_online(const Problem *p) {
    softmax_online<<<p->rows, THREADS>>>(p->in, p->out, p->cols);
}
