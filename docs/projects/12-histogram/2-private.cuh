// Privatization: each block counts into its own table in shared memory, then adds it to the totals.
#include "problem.h"

__global__ void count_private(const unsigned char *in, Tally *totals, size_t count) {
    __shared__ unsigned table[BINS];
    int bin = threadIdx.x;
    if (bin < BINS) table[bin] = 0;
    __syncthreads();

    size_t first = (size_t)blockIdx.x * BYTES_PER_BLOCK, end = min(first + BYTES_PER_BLOCK, count);
    for (size_t i = first + threadIdx.x; i < end; i += THREADS)
        atomicAdd(&table[in[i]], 1);
    __syncthreads();

    if (bin < BINS) atomicAdd(&totals[bin], table[bin]);
}

static void launch_private(const Problem *p) {
    unsigned blocks = divide_rounding_up(p->count, BYTES_PER_BLOCK);
    clear_totals(p);
    count_private<<<blocks, THREADS>>>(p->in, p->totals, p->count);
}
