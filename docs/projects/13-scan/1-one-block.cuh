// One block scans the tiles one after another, and carries the running total from tile to tile.
#pragma once
#include "problem.h"
#include "tiles.cuh"

__global__ void scan_one_block(const unsigned *in, unsigned *out, size_t n) {
    unsigned before_tile = 0;
    for (unsigned tile_id = 0; tile_id < tile_count(n, TILE); tile_id++) {
        Tile tile = tile_at(tile_id, TILE, n);
        uint4 v = load_uint4(in, tile, 4 * threadIdx.x);
        Sums sums = block_scan(sum_uint4(v));
        store_uint4(out, tile, 4 * threadIdx.x, scan_uint4(v, before_tile + sums.before));
        before_tile += sums.total;
    }
}

static void launch_one_block(const Problem *p) {
    scan_one_block<<<1, THREADS>>>(p->in, p->out, p->n);
}
