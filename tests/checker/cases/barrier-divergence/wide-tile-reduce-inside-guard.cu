// Only the first warp of a tile of two comes to its reduce.
// SIMULATOR ONLY: it may deadlock
#include "../case.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void sum(float *v, unsigned n) {
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    float total = 0;
    if (threadIdx.x < n)
        total = cg::reduce(tile, v[threadIdx.x], cg::plus<float>()); // BUG barrier-divergence
    __syncthreads();
    if (threadIdx.x == 0) v[0] = total;
}

int main() {
    float *d = uploaded(32);
    sum<<<1, 64>>>(d, 32);
    return downloaded(d) != 496;
}
