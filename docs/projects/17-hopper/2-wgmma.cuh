// Each warpgroup multiplies 64 x 256 with one instruction, which reads shared memory by itself.
#pragma once
#include "1-tma.cuh"

// It starts the products as one group, and does not wait for them.
static __device__ void start_products(Sums &sums, const Stage &stage) {
    int row = warpgroup_number() * 64;
    fence_wgmma();
#pragma unroll
    for (int depth = 0; depth < BK; depth += 16)
        wgmma(sums, descriptor_of(&stage.a[row][depth]), descriptor_of(&stage.b[0][depth]));
    commit_wgmma();
}

__global__ void __launch_bounds__(THREADS) matmul_wgmma(const __grid_constant__ Product p) {
    Corner corner = corner_by_rows(p, blockIdx.x);
    if (threadIdx.x == 0) init_barrier(&one->full, 1);
    __syncthreads();

    Sums sums = {};
    for (int step = 0; step < p.steps; step++) {
        if (threadIdx.x == 0) load_stage(one->stage, p, corner, step, &one->full);
        wait_for_phase(&one->full, step);
        start_products(sums, one->stage);
        wait_for_sums<0>(sums);
        __syncthreads(); // every warp has finished with the stage
    }
    store_sums(p, sums, corner);
}

static void launch_wgmma(const Problem *p) {
    launch_product(matmul_wgmma, tile_count(p), THREADS, sizeof(OneStage), p);
}
