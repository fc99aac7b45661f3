// A cooperative kernel waits only for its own block.
#include <cooperative_groups.h>

#include "../case.h"

__global__ void mirror(float *v, float *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] *= 2; // BUG data-race
    __syncthreads();
    to[255 - i] = v[255 - i]; // BUG data-race
}

int main() {
    float *v = uploaded(256), *to = on_device(256);
    void *arguments[] = {&v, &to};
    OK(cudaLaunchCooperativeKernel(mirror, 4, 64, arguments));
    return device_differs(to, 256, 2);
}
