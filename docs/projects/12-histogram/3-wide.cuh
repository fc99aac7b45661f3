// Vectorized loads: a thread loads 16 bytes at a time, and has four such loads in flight.
#pragma once
#include "problem.h"

#define LOADS_PER_BLOCK (BYTES_PER_BLOCK / 16)
#define IN_FLIGHT 4 // loads that a thread starts before it uses the first one
#define ROUNDS_PER_BLOCK (LOADS_PER_BLOCK / THREADS / IN_FLIGHT)

// Counts the 16 bytes of `v`. The counter of a bin is counters[bin * stride].
__device__ void count_uint4(unsigned *counters, int stride, uint4 v) {
    unsigned words[] = {v.x, v.y, v.z, v.w};
    for (int w = 0; w < 4; w++)
        for (int shift = 0; shift < 32; shift += 8)
            atomicAdd(&counters[((words[w] >> shift) & 0xff) * stride], 1);
}

// Counts this thread's part of the block's bytes.
// `in` must be aligned to 16 bytes, as every address from cudaMalloc is.
__device__ void count_thread_bytes(unsigned *counters, int stride, const unsigned char *in,
                                   size_t count) {
    size_t i = (size_t)blockIdx.x * LOADS_PER_BLOCK + threadIdx.x, end = count / 16;
    for (int round = 0; round < ROUNDS_PER_BLOCK; round++, i += IN_FLIGHT * THREADS) {
        uint4 loaded[IN_FLIGHT];
        for (int k = 0; k < IN_FLIGHT; k++)
            if (i + k * THREADS < end) loaded[k] = ((const uint4 *)in)[i + k * THREADS];
        for (int k = 0; k < IN_FLIGHT; k++)
            if (i + k * THREADS < end) count_uint4(counters, stride, loaded[k]);
    }
    // The last count % 16 bytes do not fill a uint4, so block 0 loads them one by one.
    if (blockIdx.x == 0 && threadIdx.x < count % 16)
        atomicAdd(&counters[in[count - 1 - threadIdx.x] * stride], 1);
}

__global__ void __launch_bounds__(THREADS)
    count_wide(const unsigned char *in, Tally *totals, size_t count) {
    __shared__ unsigned table[BINS];
    int bin = threadIdx.x;
    if (bin < BINS) table[bin] = 0;
    __syncthreads();

    count_thread_bytes(table, 1, in, count);
    __syncthreads();

    if (bin < BINS) atomicAdd(&totals[bin], table[bin]);
}

static void launch_wide(const Problem *p) {
    unsigned blocks = divide_rounding_up(p->count, BYTES_PER_BLOCK);
    clear_totals(p);
    count_wide<<<blocks, THREADS>>>(p->in, p->totals, p->count);
}
