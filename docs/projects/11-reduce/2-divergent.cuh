// Each block sums its elements with a tree (interleaved addressing), and then makes one atomic.
#include "problem.h"

__global__ void sum_divergent(const float *in, double *total, size_t count) {
    __shared__ float sums[THREADS];
    unsigned t = threadIdx.x;
    size_t i = (size_t)blockIdx.x * THREADS + t;
    sums[t] = i < count ? in[i] : 0; // a thread past the end adds 0, and still reaches the barriers

    for (unsigned distance = 1; distance < THREADS; distance *= 2) {
        __syncthreads();
        if (t % (2 * distance) == 0) sums[t] += sums[t + distance];
    }
    if (t == 0) atomicAdd(total, (double)sums[0]);
}

static void launch_divergent(const Problem *p) {
    clear_total(p);
    sum_divergent<<<blocks_for(p, THREADS), THREADS>>>(p->in, p->total, p->count);
    round_total<<<1, 1>>>(p->total, p->out);
}
