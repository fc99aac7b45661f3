// The store is guarded, but thread 0 of every block makes it.
// SAYS a result per block
// NEVER SAYS threadIdx.x == 0
#include "../case.h"

__global__ void firsts(const float *v, float *out) {
    if (threadIdx.x == 0) out[0] = v[blockIdx.x * blockDim.x]; // BUG data-race
}

int main() {
    float *out = uploaded(2);
    firsts<<<2, 64>>>(uploaded(128), out);
    return device_differs(out, 2, 64);
}
