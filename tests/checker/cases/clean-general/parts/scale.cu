// The kernel of clean-several-files.cu. FACTOR comes from the command line.
#include "scale.h"

#ifndef FACTOR
#define FACTOR 1
#endif

__global__ void scale(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= FACTOR;
}

void scale_on_device(float *d, int n) {
    scale<<<(n + 63) / 64, 64>>>(d, n);
}
