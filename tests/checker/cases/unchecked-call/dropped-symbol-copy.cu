// The symbol is given with an &, so the copy fails, and nobody looks at the result.
#include "../case.h"

__constant__ float factor = 1;

__global__ void scale(float *v) {
    v[threadIdx.x] *= factor;
}

int main() {
    float *d = uploaded(64), two = 2;
    cudaMemcpyToSymbol(&factor, &two, sizeof two); // WARN unchecked-call
    scale<<<1, 64>>>(d);
    OK(cudaDeviceSynchronize());
    return 0;
}
// SAYS cudaErrorInvalidSymbol
