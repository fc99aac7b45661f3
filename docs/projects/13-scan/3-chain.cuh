// A chained scan: each tile waits for the previous tile's prefix sum, and then publishes its own.
#include "problem.h"
#include "tiles.cuh"

typedef struct {
    unsigned sum;               // the sum of all the elements up to the end of this tile
    volatile unsigned is_ready; // 0 until `sum` has been written
} Link;

// Waits for the sum of all the earlier tiles, and returns it. Also publishes this tile's link.
static __device__ unsigned wait_then_publish(Link *links, unsigned tile_id, unsigned tile_sum) {
    unsigned before = 0;
    if (tile_id > 0) {
        while (!links[tile_id - 1].is_ready)
            continue;
        __threadfence(); // read the flag, and only then the sum
        before = links[tile_id - 1].sum;
    }
    links[tile_id].sum = before + tile_sum;
    __threadfence(); // write the sum, and only then the flag
    links[tile_id].is_ready = 1;
    return before;
}

__global__ void scan_chain(const unsigned *in, unsigned *out, size_t n, Link *links,
                           unsigned *next_ticket) {
    __shared__ unsigned tile_id, before_tile;
    // Blocks may start in any order. With a ticket, a block waits only for blocks that started
    // before it, so there can be no deadlock.
    if (threadIdx.x == 0) tile_id = atomicAdd(next_ticket, 1);
    __syncthreads();
    Tile tile = tile_at(tile_id, TILE, n);
    uint4 v = load_uint4(in, tile, 4 * threadIdx.x);
    Sums sums = block_scan(sum_uint4(v));
    if (threadIdx.x == 0) before_tile = wait_then_publish(links, tile_id, sums.total);
    __syncthreads();
    store_uint4(out, tile, 4 * threadIdx.x, scan_uint4(v, before_tile + sums.before));
}

static void launch_chain(const Problem *p) {
    unsigned tiles = tile_count(p->n, TILE);
    Link *links = (Link *)p->scratch; // one Link per tile, followed by the ticket counter
    CUDA_CHECK(cudaMemsetAsync(links, 0, tiles * sizeof(Link) + sizeof(unsigned)));
    scan_chain<<<tiles, THREADS>>>(p->in, p->out, p->n, links, (unsigned *)(links + tiles));
}
