// Each kind of group orders its own threads: blocks, tiles of any size, and lanes that branch
// alike.
#include "../case.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <nvtx3/nvToolsExt.h>

namespace cg = cooperative_groups;

// Leaves the group's sum in its first element.
template <typename Group> __device__ void add_up(Group group, float *v) {
    unsigned rank = group.thread_rank();
    for (unsigned half = group.size() / 2; half > 0; half /= 2) {
        if (rank < half) v[rank] += v[rank + half];
        group.sync();
    }
}

template <unsigned Size> __device__ bool tile_agrees(const float *v, float *scratch) {
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(block);
    unsigned first = tile.meta_group_rank() * Size;
    block.sync();
    if (tile.meta_group_rank() % 2 == 1) return true; // a tile does not wait for the others
    cg::memcpy_async(tile, scratch + first, v + first, Size * sizeof(float));
    cg::wait(tile);
    add_up(tile, scratch + first);
    return scratch[first] == cg::reduce(tile, v[block.thread_rank()], cg::plus<float>());
}

__global__ void count_right(const float *v, float *total) {
    __shared__ float scratch[256];
    cg::thread_block block = cg::this_thread_block();
    unsigned rank = block.thread_rank();
    v += cg::this_grid().thread_rank() - rank;
    scratch[rank] = 1;
    cg::sync(block);
    add_up(cg::tiled_partition(block, 4), scratch + (rank & ~3U));
    int right = scratch[rank & ~3U] == 4;
    right += tile_agrees<1>(v, scratch);
    right += tile_agrees<16>(v, scratch);
    right += tile_agrees<32>(v, scratch);
    right += tile_agrees<64>(v, scratch);
    right += tile_agrees<256>(v, scratch);
    if (right == 6 && rank % 4 != 1) {
        cg::coalesced_group active = cg::coalesced_threads();
        if (active.thread_rank() == 0) atomicAdd(total, (float)active.size());
    }
}

int main() {
    float *total = uploaded(1);
    nvtxRangePush("count");
    count_right<<<2, dim3(8, 32)>>>(uploaded(512), total);
    nvtxRangePop();
    return downloaded(total) != 384;
}
