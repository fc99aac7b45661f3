// The values arrive while the keys are scored, and the next keys while the values are mixed.
#include "3-mma.cuh"

namespace pipelined {
using namespace with_mma;

template <int SIZE> __global__ void __launch_bounds__(THREADS) attention(Problem all) {
    extern __shared__ __align__(1024) char memory[];
    Tiles<SIZE> &tiles = *(Tiles<SIZE> *)memory;
    Work work = work_of_block(all, QUERIES);
    Problem p = head_of(all, work.head);
    int top = threadIdx.x / WARP * 16 * GROUPS, end = min(work.first + QUERIES, p.length);
    start_tile(tiles.q, p.q, work.first, p.length);
    start_tile(tiles.k, p.k, 0, p.length);

    Rows<SIZE> rows[GROUPS];
    for (int key = 0; key < end; key += KEYS<SIZE>) {
        float scores[GROUPS][KEYS<SIZE> / 8][4] = {};
        wait_for_copies<0>();
        __syncthreads(); // the keys have landed, and every warp has finished with the old values
        start_tile(tiles.v, p.v, key, p.length);
        score(scores, tiles, top);

        wait_for_copies<0>();
        __syncthreads(); // the values have landed, and every warp has finished with the keys
        if (key + KEYS<SIZE> < end) start_tile(tiles.k, p.k, key + KEYS<SIZE>, p.length);
        mix(rows, scores, tiles, work.first + top, key);
    }
#pragma unroll
    for (int g = 0; g < GROUPS; g++)
        store_rows(p, rows[g], work.first + top + 16 * g);
}

static void launch(const Problem *p) {
    if (p->size == 64)
        launch_with_shared(attention<64>, blocks_for(p, QUERIES), THREADS, sizeof(Tiles<64>), *p);
    else
        launch_with_shared(attention<128>, blocks_for(p, QUERIES), THREADS, sizeof(Tiles<128>), *p);
}

} // namespace pipelined
