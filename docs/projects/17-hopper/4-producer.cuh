// Warp specialization: one extra warp only loads, and the others only multiply.
#pragma once
#include "3-stages.cuh"

const int PRODUCER = THREADS; // the first thread of the extra warp

// `turn` counts the steps that have gone through the ring.
static __device__ void produce(Ring &ring, const Product &p, Corner corner, unsigned &turn) {
    for (int step = 0; step < p.steps; step++, turn++) {
        if (turn >= STAGES) wait_for_phase(&ring.empty[turn % STAGES], turn / STAGES - 1);
        load_stage(ring.stages[turn % STAGES], p, corner, step, &ring.full[turn % STAGES]);
    }
}

static __device__ void release(Ring &ring, unsigned turn) {
    if (threadIdx.x % WARP == 0) arrive(&ring.empty[turn % STAGES]);
}

static __device__ void consume(Ring &ring, const Product &p, Sums &sums, unsigned &turn) {
    __builtin_assume(p.steps > 0); // otherwise nvcc waits after every single wgmma
    for (int step = 0; step < p.steps; step++, turn++) {
        wait_for_phase(&ring.full[turn % STAGES], turn / STAGES);
        start_products(sums, ring.stages[turn % STAGES]);
        wait_for_wgmma<1>();
        if (step > 0) release(ring, turn - 1);
    }
    wait_for_sums<0>(sums);
    release(ring, turn - 1);
}

__global__ void __launch_bounds__(THREADS + WARP)
    matmul_producer(const __grid_constant__ Product p) {
    Ring &ring = *block_ring;
    Corner corner = corner_by_rows(p, blockIdx.x);
    init_ring(ring);

    unsigned turn = 0;
    if (threadIdx.x == PRODUCER) {
        produce(ring, p, corner, turn);
    } else if (threadIdx.x < THREADS) {
        Sums sums = {};
        consume(ring, p, sums, turn);
        store_sums(p, sums, corner);
    }
}

static void launch_producer(const Problem *p) {
    launch_product(matmul_producer, tile_count(p), THREADS + WARP, sizeof(Ring), p);
}
