// Asynchronous copies fill the tiles of later steps, while the tensor cores work on this one.
#include "4-swizzled.cuh"

const int STAGES = 3;

struct Stage {
    SwizzledTile a, b;
};

// Like copy_tile(), but it only starts the copies.
static __device__ void start_tile(SwizzledTile &tile, const half *matrix, size_t rows, size_t k,
                                  size_t top, size_t left) {
    int y = threadIdx.x / (BK / 8), x = threadIdx.x % (BK / 8) * 8;
    const half *from = &matrix[(top + y) * k + left + x];
    int rows_inside = top < rows && left + x < k ? min(rows - top, (size_t)BM) : 0;
#pragma unroll
    for (int down = 0; down < BM; down += THREADS / (BK / 8))
        copy_async(tile.at(y, x) + down * BK, from + down * k, y + down < rows_inside);
}

// Each step makes one group, even if it is beyond k and the group is empty. The waits count groups.
static __device__ void start_step(Stage stages[], const Problem &p, Corner corner, size_t step) {
    if (step * BK < p.k) {
        start_tile(stages[step % STAGES].a, p.a, p.m, p.k, corner.row, step * BK);
        start_tile(stages[step % STAGES].b, p.b, p.n, p.k, corner.col, step * BK);
    }
    commit_copies();
}

__global__ void __launch_bounds__(THREADS, 2) matmul_pipelined(Problem p) {
    extern __shared__ Stage stages[];
    Corner corner = block_corner(p, BM, BN);
    for (int step = 0; step < STAGES - 1; step++)
        start_step(stages, p, corner, step);

    Sums sums = {};
    for (size_t step = 0; step * BK < p.k; step++) {
        wait_for_copies<STAGES - 2>(); // this thread's copies for this step have landed
        __syncthreads();               // so have all the others, and the last step's stage is free
        multiply_tiles(sums, stages[step % STAGES].a, stages[step % STAGES].b);
        start_step(stages, p, corner, step + STAGES - 1);
    }
    store_sums(p, sums, corner);
}

static void launch_pipelined(const Problem *p) {
    const int bytes = STAGES * sizeof(Stage); // above 48 KiB, the host must ask first
    CUDA_CHECK(
        cudaFuncSetAttribute(matmul_pipelined, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    matmul_pipelined<<<tile_count(p, BM, BN), THREADS, bytes>>>(*p);
}
