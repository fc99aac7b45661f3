// Eight uint4s per thread: more loads are in flight at once, and fewer tiles have to look back.
#include "problem.h"
#include "tile_status.cuh"
#include "tiles.cuh"

#define TUNED_THREADS 512
#define WARPS (TUNED_THREADS / WARP)
#define LOADS_PER_THREAD 8
#define WARP_LOAD (4 * WARP) // the elements in one vectorized load by a whole warp
#define LARGE_TILE (WARPS * LOADS_PER_THREAD * WARP_LOAD)

__global__ void __launch_bounds__(TUNED_THREADS, 2)
    scan_tuned(const unsigned *in, unsigned *out, size_t n, TileStatus *statuses,
               unsigned *next_ticket) {
    __shared__ unsigned tile_id, warp_sums[WARPS], before_warp[WARPS];
    int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;

    if (threadIdx.x == 0) tile_id = atomicAdd(next_ticket, 1);
    __syncthreads();
    Tile tile = tile_at(tile_id, LARGE_TILE, n);
    int first = warp * LOADS_PER_THREAD * WARP_LOAD + 4 * lane;

    // Step 1: load and sum the tile. This comes before the scan, as later tiles wait for the sum.
    uint4 loaded[LOADS_PER_THREAD];
#pragma unroll
    for (int k = 0; k < LOADS_PER_THREAD; k++)
        loaded[k] = load_uint4(in, tile, first + k * WARP_LOAD);
    unsigned sum = 0;
#pragma unroll
    for (int k = 0; k < LOADS_PER_THREAD; k++)
        sum += sum_uint4(loaded[k]);
    sum = warp_sum(sum);
    if (lane == 0) warp_sums[warp] = sum;
    __syncthreads();

    // Step 2: warp 0 looks back, and finds the sum of all the elements before each warp.
    if (warp == 0) {
        unsigned own = lane < WARPS ? warp_sums[lane] : 0;
        unsigned inclusive = warp_scan(own, lane); // the last lane has the tile's sum
        if (lane == WARP - 1) publish(&statuses[tile_id], TILE_SUM, inclusive);
        inclusive += look_back(statuses, tile_id, lane);
        if (lane == WARP - 1) publish(&statuses[tile_id], PREFIX_SUM, inclusive);
        if (lane < WARPS) before_warp[lane] = inclusive - own;
    }
    __syncthreads();

    // Step 3: each warp scans and stores its elements, which are still in registers.
    unsigned before_load = before_warp[warp];
#pragma unroll
    for (int k = 0; k < LOADS_PER_THREAD; k++) {
        unsigned own = sum_uint4(loaded[k]);
        unsigned inclusive = before_load + warp_scan(own, lane);
        store_uint4(out, tile, first + k * WARP_LOAD, scan_uint4(loaded[k], inclusive - own));
        before_load = __shfl_sync(ALL_LANES, inclusive, WARP - 1);
    }
}

static void launch_tuned(const Problem *p) {
    unsigned tiles = tile_count(p->n, LARGE_TILE);
    TileStatus *statuses = (TileStatus *)p->scratch;
    CUDA_CHECK(cudaMemsetAsync(statuses, 0, status_bytes(tiles)));
    scan_tuned<<<tiles, TUNED_THREADS>>>(p->in, p->out, p->n, statuses,
                                         (unsigned *)(statuses + tiles));
}
