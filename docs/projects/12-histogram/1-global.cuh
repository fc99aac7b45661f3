// One thread per byte, and one table for the whole grid. Every byte costs a global atomic.
#include "problem.h"

__global__ void count_global(const unsigned char *in, Tally *totals, size_t count) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < count) atomicAdd(&totals[in[i]], 1);
}

static void launch_global(const Problem *p) {
    clear_totals(p);
    count_global<<<divide_rounding_up(p->count, THREADS), THREADS>>>(p->in, p->totals, p->count);
}
