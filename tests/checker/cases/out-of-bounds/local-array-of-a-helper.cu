// A helper writes past its own array, over its other variables.
// NEVER SAYS cudaMalloc
#include "../case.h"

__device__ float spread(const float *v, int count) {
    float kept[4] = {0};
    for (int i = 0; i < count; i++)
        kept[i] = v[i]; // BUG out-of-bounds
    return kept[0];
}

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    out[t] = spread(v, t);
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
