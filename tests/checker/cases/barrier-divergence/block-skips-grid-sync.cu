// One block returns before the grid-wide barrier.
// BOTH MODES
// SIMULATOR ONLY: it may deadlock
#include <cooperative_groups.h>

#include "../case.h"

__global__ void mirror(float *v, float *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] *= 2;
    if (blockIdx.x == 2) return;
    cooperative_groups::this_grid().sync(); // BUG barrier-divergence
    to[255 - i] = v[255 - i];
}

int main() {
    float *v = uploaded(256), *to = on_device(256);
    void *arguments[] = {&v, &to};
    OK(cudaLaunchCooperativeKernel(mirror, 4, 64, arguments));
    return device_differs(to, 256, 2);
}
