// Each side of a 64 x 64 block is allowed, and their product is not.
#include "../case.h"

__global__ void count_up(float *v) {
    int i = threadIdx.y * blockDim.x + threadIdx.x;
    v[i] = i;
}

// The refusal is the bug to name, not the unwritten output that follows from it.
int main() {
    float *d = on_device(64 * 64);
    count_up<<<1, dim3(64, 64)>>>(d); // BUG unchecked-launch
    return device_differs(d, 64 * 64, 1);
}
