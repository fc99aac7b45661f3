// A grid-wide barrier needs a cooperative launch.
// SAYS cudaLaunchCooperativeKernel
// BOTH MODES
// SIMULATOR ONLY: its wait has no bound, so it may deadlock
#include <cooperative_groups.h>

#include "../case.h"

__global__ void mirror(float *v, float *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] *= 2;
    cooperative_groups::this_grid().sync(); // BUG barrier-divergence
    to[255 - i] = v[255 - i];
}

int main() {
    float *v = uploaded(256), *to = on_device(256);
    mirror<<<4, 64>>>(v, to);
    return device_differs(to, 256, 2);
}
