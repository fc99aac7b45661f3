// One thread asks TMA for whole tiles. The warps multiply them as in chapter 16.
#pragma once
#include "problem.h"

struct OneStage {
    Stage stage;
    uint64_t full;
};
extern __shared__ OneStage one[];

// TMA's swizzle is that of chapter 16.
static __device__ half *swizzled(half tile[][BOX_COLS], int row, int col) {
    return &tile[row][col ^ (row & 7) * 8];
}

static __device__ void multiply_with_mma(Sums &sums, Stage &stage) {
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    for (int depth = 0; depth < BK; depth += 16) {
        uint32_t a[4], b[4];
        load_matrices(a, swizzled(stage.a, 16 * warp + lane % 16, depth + lane / 16 * 8));
#pragma unroll
        for (int j = 0; j < BN / 8; j += 2) {
            load_matrices(
                b, swizzled(stage.b, 8 * j + lane / 16 * 8 + lane % 8, depth + lane / 8 % 2 * 8));
            mma(sums[j], a, b[0], b[1]);
            mma(sums[j + 1], a, b[2], b[3]);
        }
    }
}

__global__ void __launch_bounds__(THREADS) matmul_tma(const __grid_constant__ Product p) {
    Corner corner = corner_by_rows(p, blockIdx.x);
    if (threadIdx.x == 0) init_barrier(&one->full, 1);
    __syncthreads();

    Sums sums = {};
    for (int step = 0; step < p.steps; step++) {
        if (threadIdx.x == 0) load_stage(one->stage, p, corner, step, &one->full);
        wait_for_phase(&one->full, step);
        multiply_with_mma(sums, one->stage);
        __syncthreads(); // every warp has finished with the stage
    }
    store_sums(p, sums, corner);
}

static void launch_tma(const Problem *p) {
    launch_product(matmul_tma, tile_count(p), THREADS, sizeof(OneStage), p);
}
