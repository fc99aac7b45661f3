// Half a warp shuffles among itself, but takes its factor from lane 20, which is not in the mask.
// SIMULATOR ONLY: older cards may deadlock
// SAYS not in the mask
#include "../case.h"

__global__ void scale(float *v) {
    float x = v[threadIdx.x];
    if (threadIdx.x < 16) {
        float factor = __shfl_sync(0x0000ffff, x, 20); // BUG inactive-lane
        v[threadIdx.x] = x * factor;                   // BUG inactive-lane
    }
}

int main() {
    float *d = uploaded(32);
    scale<<<1, 32>>>(d);
    return device_differs(d, 16, 20);
}
