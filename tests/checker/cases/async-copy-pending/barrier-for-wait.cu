// A barrier stands where the wait for the copy belongs.
// SAYS a missing wait
#include <cooperative_groups/memcpy_async.h>

#include "../case.h"

namespace cg = cooperative_groups;

__global__ void twice(const float *from, float *to) {
    __shared__ float tile[256];
    cg::memcpy_async(cg::this_thread_block(), tile, from, sizeof tile); // NOTE
    __syncthreads();
    to[threadIdx.x] = 2 * tile[threadIdx.x]; // BUG async-copy-pending
}

int main() {
    float *to = on_device(256);
    twice<<<1, 256>>>(uploaded(256), to);
    return device_differs(to, 256, 2);
}
