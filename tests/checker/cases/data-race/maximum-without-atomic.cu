// Threads compare with the maximum and then store, so a smaller value may come last.
// SAYS atomicMax
#include "../case.h"

__global__ void largest(const float *v, float *top) {
    if (v[threadIdx.x] > *top) *top = v[threadIdx.x]; // BUG data-race
}

int main() {
    float *top = uploaded(1);
    largest<<<1, 64>>>(uploaded(64), top);
    return downloaded(top) != 63;
}
