// A __constant__ is set for the next launch while a non-blocking stream may still read it.
#include "../case.h"

__constant__ float factor = 2;

__global__ void scale(float *v) {
    v[threadIdx.x] *= factor; // NOTE
}

int main() {
    const float next = 3;
    float *d = uploaded(256);
    scale<<<1, 256, 0, non_blocking_stream()>>>(d);
    OK(cudaMemcpyToSymbol(factor, &next, sizeof next)); // BUG stream-race
    OK(cudaDeviceSynchronize());
    return device_differs(d, 256, 2);
}
