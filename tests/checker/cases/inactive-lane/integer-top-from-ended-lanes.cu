// Only the last of many blocks has lanes that end early, and an integer maximum takes in their
// SIMULATOR ONLY: older cards may deadlock
// values.
#include "../case.h"

__global__ void top_of(const float *v, int n, int *top) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int x = (int)v[i];
    for (int gap = 16; gap > 0; gap /= 2)
        x = max(x, __shfl_down_sync(0xffffffff, x, gap)); // BUG inactive-lane
    if (threadIdx.x % 32 == 0) atomicMax(top, x);
}

int main() {
    int *top = (int *)uploaded(1), got;
    top_of<<<16, 64>>>(uploaded(1000), 1000, top);
    OK(cudaMemcpy(&got, top, sizeof got, D2H));
    return got != 999;
}
