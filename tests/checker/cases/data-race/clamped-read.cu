// Spare threads read the last element, which its owner changes.
// SAYS clamped index
// NEVER SAYS +=
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    out[t] = v[t];
    __syncthreads();
    float x = out[min(t, 99)];   // BUG data-race
    if (t < 100) out[t] = x + 1; // BUG data-race
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
