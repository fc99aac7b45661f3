// Decoupled look-back: a tile publishes its own sum before it waits, so later tiles need not wait
// for it to finish.
#include "problem.h"
#include "tile_status.cuh"
#include "tiles.cuh"

__global__ void scan_look_back(const unsigned *in, unsigned *out, size_t n, TileStatus *statuses,
                               unsigned *next_ticket) {
    __shared__ unsigned tile_id, before_tile;
    // Blocks may start in any order. With a ticket, a block waits only for blocks that started
    // before it, so there can be no deadlock.
    if (threadIdx.x == 0) tile_id = atomicAdd(next_ticket, 1);
    __syncthreads();
    Tile tile = tile_at(tile_id, TILE, n);
    uint4 v = load_uint4(in, tile, 4 * threadIdx.x);
    Sums sums = block_scan(sum_uint4(v));
    if (threadIdx.x < WARP) {
        int lane = threadIdx.x;
        if (lane == 0) publish(&statuses[tile_id], TILE_SUM, sums.total);
        unsigned before = look_back(statuses, tile_id, lane);
        if (lane == 0) publish(&statuses[tile_id], PREFIX_SUM, before + sums.total);
        if (lane == 0) before_tile = before;
    }
    __syncthreads();
    store_uint4(out, tile, 4 * threadIdx.x, scan_uint4(v, before_tile + sums.before));
}

static void launch_look_back(const Problem *p) {
    unsigned tiles = tile_count(p->n, TILE);
    TileStatus *statuses = (TileStatus *)p->scratch;
    CUDA_CHECK(cudaMemsetAsync(statuses, 0, status_bytes(tiles)));
    scan_look_back<<<tiles, THREADS>>>(p->in, p->out, p->n, statuses,
                                       (unsigned *)(statuses + tiles));
}
