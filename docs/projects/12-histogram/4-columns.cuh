// Each lane has its own column of counters, so the lanes of a warp never use the same bank.
#include "3-wide.cuh"

#define LANES 32

__global__ void __launch_bounds__(THREADS)
    count_columns(const unsigned char *in, Tally *totals, size_t count) {
    __shared__ unsigned table[BINS * LANES]; // one row per bin, one column per lane
    int lane = threadIdx.x % LANES;
    for (int i = threadIdx.x; i < BINS * LANES; i += THREADS)
        table[i] = 0;
    __syncthreads();

    count_thread_bytes(&table[lane], LANES, in, count);
    __syncthreads();

    int bin = threadIdx.x;
    if (bin >= BINS) return;
    unsigned sum = 0;
    for (int k = 0; k < LANES; k++) // each lane starts at its own column, to avoid bank conflicts
        sum += table[bin * LANES + (lane + k) % LANES];
    atomicAdd(&totals[bin], sum);
}

static void launch_columns(const Problem *p) {
    unsigned blocks = divide_rounding_up(p->count, BYTES_PER_BLOCK);
    clear_totals(p);
    count_columns<<<blocks, THREADS>>>(p->in, p->totals, p->count);
}
