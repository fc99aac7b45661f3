// cudaMemset is given an element count, and clears only a quarter.
#include "../case.h"

__global__ void accumulate(float *sums, const float *v) {
    sums[threadIdx.x] += v[threadIdx.x]; // BUG uninitialized-read
}

int main() {
    float *sums = on_device(256);
    OK(cudaMemset(sums, 0, 256));
    accumulate<<<1, 256>>>(sums, uploaded(256));
    return device_differs(sums, 256, 1);
}
