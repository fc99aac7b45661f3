// Sequential addressing: the upper half is added to the lower, so the active threads are adjacent.
#include "problem.h"

__global__ void sum_halves(const float *in, double *total, size_t count) {
    __shared__ float sums[THREADS];
    unsigned t = threadIdx.x;
    size_t i = (size_t)blockIdx.x * THREADS + t;
    sums[t] = i < count ? in[i] : 0; // a thread past the end adds 0, and still reaches the barriers

    for (unsigned distance = THREADS / 2; distance > 0; distance /= 2) {
        __syncthreads();
        if (t < distance) sums[t] += sums[t + distance];
    }
    if (t == 0) atomicAdd(total, (double)sums[0]);
}

static void launch_halves(const Problem *p) {
    clear_total(p);
    sum_halves<<<blocks_for(p, THREADS), THREADS>>>(p->in, p->total, p->count);
    round_total<<<1, 1>>>(p->total, p->out);
}
