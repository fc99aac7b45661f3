// The copy is used before cg::wait.
#include "../case.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>

namespace cg = cooperative_groups;

__global__ void reverse(const float *from, float *to) {
    __shared__ float all[64];
    cg::memcpy_async(cg::this_thread_block(), all, from, sizeof all); // NOTE
    to[threadIdx.x] = all[63 - threadIdx.x];                          // BUG async-copy-pending
}

int main() {
    float *to = on_device(64);
    reverse<<<1, 64>>>(uploaded(64), to);
    return downloaded(to) != 63;
}
