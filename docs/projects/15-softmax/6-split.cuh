// A row that is too long for one block's registers is cut into parts, with a block for each.
#pragma once
#include "5-registers.cuh"

#define PART_ITEMS 16
#define PART (THREADS * PART_ITEMS)

static inline __host__ __device__ size_t parts_of(size_t cols) {
    return (cols + PART - 1) / PART;
}

// Where a block's part lies.
struct Part {
    size_t row, first; // `first` is the index of its first element in the whole matrix
    unsigned count;
};

static __device__ Part part_at(size_t number, size_t cols) {
    size_t row = number / parts_of(cols), col = number % parts_of(cols) * PART;
    return {row, row * cols + col, (unsigned)min(cols - col, (size_t)PART)};
}

static __device__ Summary summarize(const float *in, Part part) {
    float items[PART_ITEMS];
    load_items<PART_ITEMS>(items, in + part.first, part.count);
    return exponentiate<PART_ITEMS>(items);
}

__global__ void summarize_parts(const float *in, Summary *summaries, size_t cols) {
    Summary summary = summarize(in, part_at(blockIdx.x, cols));
    if (threadIdx.x == 0) summaries[blockIdx.x] = summary;
}

// It goes backwards, because the parts that were summarized last may still be in the L2 cache.
__global__ void normalize_parts(const float *in, float *out, const Summary *summaries,
                                size_t cols) {
    Part part = part_at(gridDim.x - 1 - blockIdx.x, cols);
    float items[PART_ITEMS];
    load_items<PART_ITEMS>(items, in + part.first, part.count);

    Summary own = {LOWEST, 0};
    for (size_t i = threadIdx.x; i < parts_of(cols); i += THREADS)
        own = combine(own, summaries[part.row * parts_of(cols) + i]);
    Summary row = combine_row(own);
#pragma unroll
    for (int k = 0; k < PART_ITEMS; k++)
        items[k] = __expf(items[k] - row.largest);
    store_items<PART_ITEMS>(out + part.first, items, 1 / row.sum, part.count);
}

static void launch_split(const Problem *p) {
    if (p->cols <= MOST_IN_REGISTERS) return launch_registers(p);
    size_t parts = p->rows * parts_of(p->cols);
    summarize_parts<<<parts, THREADS>>>(p->in, p->summaries, p->cols);
    normalize_parts<<<parts, THREADS>>>(p->in, p->out, p->summaries, p->cols);
}
