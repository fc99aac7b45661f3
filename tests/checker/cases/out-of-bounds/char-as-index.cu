// A byte above 127 is a negative index.
// SAYS unsigned char
// NEVER SAYS left edge
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    const char *bytes = (const char *)v;
    out[t] = v[bytes[t]]; // BUG out-of-bounds
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
