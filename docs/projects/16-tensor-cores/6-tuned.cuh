// Twice the warps work on a tile of 128 x 256. They share a's tile, which saves a quarter of the
// loads.
#include "5-pipelined.cuh"

struct WideStage {
    SwizzledTile a, b[2];
};

static __device__ void start_wide_step(WideStage stages[], const Problem &p, Corner corner,
                                       size_t step) {
    if (step * BK < p.k) {
        WideStage &stage = stages[step % STAGES];
        start_tile<2 * THREADS>(stage.a, p.a, p.m, p.k, corner.row, step * BK);
        start_tile<2 * THREADS>(stage.b[0], p.b, p.n, p.k, corner.col, step * BK);
        start_tile<2 * THREADS>(stage.b[1], p.b, p.n, p.k, corner.col + BN, step * BK);
    }
    commit_copies();
}

__global__ void __launch_bounds__(2 * THREADS, 1) matmul_tuned(Problem p) {
    extern __shared__ WideStage wide_stages[];
    Corner corner = block_corner(p, BM, 2 * BN);
    for (int step = 0; step < STAGES - 1; step++)
        start_wide_step(wide_stages, p, corner, step);

    int side = threadIdx.x / THREADS; // the left or the right half of the tile
    Sums sums = {};
    for (size_t step = 0; step * BK < p.k; step++) {
        wait_for_copies<STAGES - 2>();
        __syncthreads();
        start_wide_step(wide_stages, p, corner, step + STAGES - 1);
        multiply_tiles(sums, wide_stages[step % STAGES].a, wide_stages[step % STAGES].b[side]);
    }
    store_sums(p, sums, {corner.row, corner.col + side * BN});
}

// Its stages fit only on the large cards, and it makes half as many blocks.
static void launch_tuned(const Problem *p) {
    const int bytes = STAGES * sizeof(WideStage), blocks = tile_count(p, BM, 2 * BN);
    if (bytes > device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) ||
        blocks < device_attribute(cudaDevAttrMultiProcessorCount))
        return launch_pipelined(p);
    CUDA_CHECK(
        cudaFuncSetAttribute(matmul_tuned, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    matmul_tuned<<<blocks, 2 * THREADS, bytes>>>(*p);
}
