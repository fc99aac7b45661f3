// Each thread adds one element to the total. Atomics on one address run one at a time.
#include "problem.h"

__global__ void sum_atomic(const float *in, double *total, size_t count) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < count) atomicAdd(total, (double)in[i]);
}

static void launch_atomic(const Problem *p) {
    clear_total(p);
    sum_atomic<<<blocks_for(p, THREADS), THREADS>>>(p->in, p->total, p->count);
    round_total<<<1, 1>>>(p->total, p->out);
}
