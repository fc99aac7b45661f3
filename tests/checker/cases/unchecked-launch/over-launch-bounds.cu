// The block is larger than the kernel's __launch_bounds__, and nobody asks.
// SAYS its __launch_bounds__ allows at most 128 threads per block
#include "../case.h"

__global__ void __launch_bounds__(128) twice(float *v) {
    v[threadIdx.x] *= 2;
}

int main() {
    float *d = uploaded(256);
    twice<<<1, 256>>>(d); // BUG unchecked-launch
    return device_differs(d, 256, 2);
}
