// Reduce-then-scan, in three kernels: sum each tile, scan those sums, and then scan each tile.
#include "1-one-block.cuh"

__global__ void sum_tiles(const unsigned *in, unsigned *tile_sums, size_t n) {
    uint4 v = load_uint4(in, tile_at(blockIdx.x, TILE, n), 4 * threadIdx.x);
    Sums sums = block_scan(sum_uint4(v));
    if (threadIdx.x == 0) tile_sums[blockIdx.x] = sums.total;
}

// scanned_sums[k] is the sum of tiles 0 to k.
__global__ void scan_tiles(const unsigned *in, unsigned *out, size_t n,
                           const unsigned *scanned_sums) {
    __shared__ unsigned before_tile;
    unsigned tile_id = blockIdx.x;
    Tile tile = tile_at(tile_id, TILE, n);
    uint4 v = load_uint4(in, tile, 4 * threadIdx.x);
    Sums sums = block_scan(sum_uint4(v));
    if (threadIdx.x == 0) before_tile = tile_id > 0 ? scanned_sums[tile_id - 1] : 0;
    __syncthreads();
    store_uint4(out, tile, 4 * threadIdx.x, scan_uint4(v, before_tile + sums.before));
}

static void launch_two_passes(const Problem *p) {
    unsigned tiles = tile_count(p->n, TILE), *tile_sums = (unsigned *)p->scratch;
    sum_tiles<<<tiles, THREADS>>>(p->in, tile_sums, p->n);
    scan_one_block<<<1, THREADS>>>(tile_sums, tile_sums, tiles);
    scan_tiles<<<tiles, THREADS>>>(p->in, p->out, p->n, tile_sums);
}
