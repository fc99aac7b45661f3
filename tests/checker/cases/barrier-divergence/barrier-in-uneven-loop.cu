// Some threads go round the loop once more than others.
// SIMULATOR ONLY: may deadlock a GPU
#include "../case.h"

__global__ void twice(float *v, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        v[i] *= 2;
        __syncthreads(); // BUG barrier-divergence
    }
    __syncthreads(); // BUG barrier-divergence
}

int main() {
    float *d = uploaded(100);
    twice<<<1, 64>>>(d, 100);
    return device_differs(d, 100, 2);
}
