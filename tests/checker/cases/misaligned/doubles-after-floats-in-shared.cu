// Dynamic shared memory is split into an odd number of floats, and then doubles.
#include "../case.h"

__global__ void widen(float *v, int n) {
    extern __shared__ float narrow[];
    double *wide = (double *)(narrow + n);
    wide[threadIdx.x] = v[threadIdx.x]; // BUG misaligned
    __syncthreads();
    v[threadIdx.x] = wide[n - 1 - threadIdx.x];
}

int main() {
    float *d = uploaded(31);
    widen<<<1, 31, 31 * (sizeof(float) + sizeof(double))>>>(d, 31);
    return downloaded(d) != 30;
}
