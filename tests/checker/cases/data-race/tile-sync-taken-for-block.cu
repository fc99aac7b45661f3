// A tile waits only for its own threads, and the value comes from another tile.
#include "../case.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void reverse(float *v) {
    __shared__ float all[64];
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    all[threadIdx.x] = v[threadIdx.x]; // BUG data-race
    warp.sync();
    v[threadIdx.x] = all[63 - threadIdx.x]; // BUG data-race
}

int main() {
    float *d = uploaded(64);
    reverse<<<1, 64>>>(d);
    return downloaded(d) != 63;
}
