// The arguments of every version of the sum, and the steps with which each begins and ends.
#pragma once
#include "project.h"

struct Problem {
    const float *in;
    size_t count;
    double *total; // what the kernels add to. A float would stop growing at 2^24
    float *out;    // the total, rounded once
};

#define THREADS 512 // per block. The tree reductions need a power of two

static inline unsigned blocks_for(const Problem *p, size_t floats_per_block) {
    return divide_rounding_up(p->count, floats_per_block);
}

static inline void clear_total(const Problem *p) {
    CUDA_CHECK(cudaMemsetAsync(p->total, 0, sizeof *p->total));
}

// This is a separate kernel, because it must not start until every block has added its part.
__global__ void round_total(const double *total, float *out) {
    *out = (float)*total;
}
