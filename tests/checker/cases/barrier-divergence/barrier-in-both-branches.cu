// Even and odd threads wait at different barriers.
// SIMULATOR ONLY: may deadlock a GPU
#include "../case.h"

__global__ void twice(float *v) {
    if (threadIdx.x % 2 == 0) {
        v[threadIdx.x] *= 2;
        __syncthreads(); // BUG barrier-divergence
    } else {
        __syncthreads(); // BUG barrier-divergence
        v[threadIdx.x] *= 2;
    }
}

int main() {
    float *d = uploaded(64);
    twice<<<1, 64>>>(d);
    return device_differs(d, 64, 2);
}
