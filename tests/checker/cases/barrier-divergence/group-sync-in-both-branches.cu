// The threads of a block wait at two different syncs.
// SIMULATOR ONLY: it may deadlock
#include "../case.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void twice(float *v) {
    cg::thread_block block = cg::this_thread_block();
    if (block.thread_rank() % 2 == 0) {
        v[threadIdx.x] *= 2;
        block.sync(); // BUG barrier-divergence
    } else {
        cg::sync(block); // BUG barrier-divergence
        v[threadIdx.x] *= 2;
    }
}

int main() {
    float *d = uploaded(64);
    twice<<<1, 64>>>(d);
    return device_differs(d, 64, 2);
}
