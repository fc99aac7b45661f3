// An SM's one block takes tile after tile. The producer loads for the next during the last's store.
#pragma once
#include "4-producer.cuh"

const int BAND = 16; // rows of tiles

// The tiles go down the columns of a band. So those that run together form a square, and share
// their parts of a and b in the L2 cache.
static __device__ Corner corner_by_bands(const Product &p, int tile) {
    int top = tile / (BAND * p.across) * BAND, within = tile % (BAND * p.across);
    int height = min(BAND, p.down - top);
    return {(top + within % height) * BM, within / height * BN};
}

// As few blocks as can finish in the fewest rounds. 512 tiles take four on 132 SMs, and on 128 too.
static unsigned persistent_blocks(const Problem *p) {
    int sm_count = device_attribute(cudaDevAttrMultiProcessorCount);
    return divide_rounding_up(tile_count(p), divide_rounding_up(tile_count(p), sm_count));
}

__global__ void __launch_bounds__(THREADS + WARP)
    matmul_persistent(const __grid_constant__ Product p) {
    Ring &ring = *block_ring;
    init_ring(ring);

    unsigned turn = 0;
    if (threadIdx.x == PRODUCER) {
        for (int tile = blockIdx.x; tile < p.down * p.across; tile += gridDim.x)
            produce(ring, p, corner_by_bands(p, tile), turn);
    } else if (threadIdx.x < THREADS) {
        for (int tile = blockIdx.x; tile < p.down * p.across; tile += gridDim.x) {
            Sums sums = {};
            consume(ring, p, sums, turn);
            store_sums(p, sums, corner_by_bands(p, tile));
        }
    }
}

static void launch_persistent(const Problem *p) {
    launch_product(matmul_persistent, persistent_blocks(p), THREADS + WARP, sizeof(Ring), p);
}
