// A ring of stages: TMA fills three of them while the tensor cores read the fourth.
#pragma once
#include "2-wgmma.cuh"

const int STAGES = 4;

// Step s uses stage s % STAGES, in phase s / STAGES of that stage's barriers.
struct Ring {
    Stage stages[STAGES];
    uint64_t full[STAGES];  // the tiles have landed
    uint64_t empty[STAGES]; // from version 4: every warp has finished with them
};
extern __shared__ Ring block_ring[];

static __device__ void init_ring(Ring &ring) {
    if (threadIdx.x < STAGES) {
        init_barrier(&ring.full[threadIdx.x], 1);
        init_barrier(&ring.empty[threadIdx.x], WARPS);
    }
    __syncthreads();
}

static __device__ void start_step(Ring &ring, const Product &p, Corner corner, int step) {
    if (threadIdx.x == 0 && step < p.steps)
        load_stage(ring.stages[step % STAGES], p, corner, step, &ring.full[step % STAGES]);
}

__global__ void __launch_bounds__(THREADS) matmul_stages(const __grid_constant__ Product p) {
    Ring &ring = *block_ring;
    Corner corner = corner_by_rows(p, blockIdx.x);
    init_ring(ring);
    for (int step = 0; step < STAGES - 1; step++)
        start_step(ring, p, corner, step);

    Sums sums = {};
    for (int step = 0; step < p.steps; step++) {
        wait_for_phase(&ring.full[step % STAGES], step / STAGES);
        start_products(sums, ring.stages[step % STAGES]);
        wait_for_wgmma<1>(); // this warpgroup has finished the step before
        __syncthreads();     // so has the other, and that step's stage is free
        start_step(ring, p, corner, step + STAGES - 1);
    }
    wait_for_sums<0>(sums);
    store_sums(p, sums, corner);
}

static void launch_stages(const Problem *p) {
    launch_product(matmul_stages, tile_count(p), THREADS, sizeof(Ring), p);
}
