// The row stays in registers: each thread holds up to ITEMS of its elements.
#pragma once
#include "3-online.cuh"

#define MOST_THREADS 1024
#define MOST_IN_REGISTERS (32 * MOST_THREADS) // half of an SM's registers

// Beyond `count` the values are -INFINITY, which adds nothing to a sum of exponentials.
template <int ITEMS>
static __device__ void load_items(float items[ITEMS], const float *in, unsigned count) {
#pragma unroll
    for (int k = 0; k < ITEMS; k++) {
        unsigned i = k * blockDim.x + threadIdx.x;
        items[k] = i < count ? in[i] : -INFINITY;
    }
}

// Replaces each item by its exponential, and returns the summary of all the threads' items.
template <int ITEMS> static __device__ Summary exponentiate(float items[ITEMS]) {
    float largest = LOWEST, sum = 0;
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        largest = fmaxf(largest, items[k]);
    largest = row_reduce<MAX>(largest);
#pragma unroll
    for (int k = 0; k < ITEMS; k++) {
        items[k] = __expf(items[k] - largest);
        sum += items[k];
    }
    return {largest, row_reduce<SUM>(sum)};
}

template <int ITEMS>
static __device__ void store_items(float *out, const float items[ITEMS], float scale,
                                   unsigned count) {
#pragma unroll
    for (int k = 0; k < ITEMS; k++) {
        unsigned i = k * blockDim.x + threadIdx.x;
        if (i < count) out[i] = items[k] * scale;
    }
}

// If one warp is enough for a row, a block takes blockDim.y rows.
template <int ITEMS>
__global__ void __launch_bounds__(MOST_THREADS)
    softmax_registers(const float *__restrict__ in, float *__restrict__ out, size_t rows,
                      unsigned cols) {
    size_t row = (size_t)blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= rows) return;

    float items[ITEMS];
    load_items<ITEMS>(items, in + row * cols, cols);
    Summary summary = exponentiate<ITEMS>(items);
    store_items<ITEMS>(out + row * cols, items, 1 / summary.sum, cols);
}

template <int ITEMS> static void launch_with(const Problem *p) {
    unsigned warps = divide_rounding_up(p->cols, WARP * ITEMS);
    dim3 block(warps * WARP, warps == 1 ? 4 : 1);
    softmax_registers<ITEMS>
        <<<divide_rounding_up(p->rows, block.y), block>>>(p->in, p->out, p->rows, p->cols);
}

static void launch_registers(const Problem *p) {
    if (p->cols <= 4 * WARP) return launch_with<4>(p);
    if (p->cols <= 8 * MOST_THREADS) return launch_with<8>(p);
    if (p->cols <= 16 * MOST_THREADS) return launch_with<16>(p);
    if (p->cols <= MOST_IN_REGISTERS) return launch_with<32>(p);
    launch_online(p);
}
