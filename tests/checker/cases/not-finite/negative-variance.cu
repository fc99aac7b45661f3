// A variance comes out below zero.
// SAYS variance
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    out[t] = rsqrtf(v[t] - 0.5f); // WARN not-finite
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
