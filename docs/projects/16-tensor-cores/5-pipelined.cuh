// Asynchronous copies fill the tiles of later steps, while the tensor cores work on this one.
#pragma once
#include "4-swizzled.cuh"

const int STAGES = 3;
const int COPIED_ROWS = THREADS / (BK / 8); // by one instruction of each thread

struct Stage {
    SwizzledTile a, b;
};
extern __shared__ Stage stages[];

// Where a thread copies from. This is worked out once, which leaves little to do in each step.
struct Source {
    const half *first; // its chunk of the first step, in the highest of its rows
    int rows;          // how many rows are inside the matrix, from that one down
};

static __device__ Source source_in(const half *matrix, size_t rows, size_t k, size_t top) {
    int y = threadIdx.x / (BK / 8), x = threadIdx.x % (BK / 8) * 8;
    return {&matrix[(top + y) * k + x], (int)min(rows - top, (size_t)BM) - y};
}

// Like copy_tile(), but it only starts the copies. Rows that are 8 apart have the same swizzle.
static __device__ void start_tile(SwizzledTile &tile, Source source, size_t k, size_t left) {
    int y = threadIdx.x / (BK / 8), x = threadIdx.x % (BK / 8) * 8;
    int rows = left + x < k ? source.rows : 0;
    const half *from = source.first + left;
#pragma unroll
    for (int down = 0; down < BM; down += COPIED_ROWS, from += COPIED_ROWS * k)
        copy_async(tile.at(y, x) + down * BK, from, down < rows);
}

// Each step makes one group, even if it is beyond k and the group is empty. The waits count groups.
static __device__ void start_step(Source a, Source b, size_t k, unsigned step) {
    size_t left = (size_t)step * BK;
    if (left < k) {
        start_tile(stages[step % STAGES].a, a, k, left);
        start_tile(stages[step % STAGES].b, b, k, left);
    }
    commit_copies();
}

__global__ void __launch_bounds__(THREADS, 2) matmul_pipelined(Problem p) {
    Corner corner = block_corner(p, BM, BN);
    Source a = source_in(p.a, p.m, p.k, corner.row), b = source_in(p.b, p.n, p.k, corner.col);
    for (int step = 0; step < STAGES - 1; step++)
        start_step(a, b, p.k, step);

    Sums sums = {};
    for (unsigned step = 0, steps = (p.k + BK - 1) / BK; step < steps; step++) {
        wait_for_copies<STAGES - 2>(); // this thread's copies for this step have landed
        __syncthreads();               // so have all the others, and the previous stage is free
        start_step(a, b, p.k, step + STAGES - 1);
        multiply_tiles(sums, stages[step % STAGES].a, stages[step % STAGES].b);
    }
    store_sums(p, sums, corner);
}

static void launch_with_stages(void (*kernel)(Problem), const Problem *p) {
    const int bytes = STAGES * sizeof(Stage); // above 48 KiB, the host must ask first
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    kernel<<<tile_count(p, BM, BN), THREADS, bytes>>>(*p);
}

static void launch_pipelined(const Problem *p) {
    launch_with_stages(matmul_pipelined, p);
}
