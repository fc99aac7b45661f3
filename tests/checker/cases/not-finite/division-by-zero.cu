// A row is divided by its sum, which is 0.
// SAYS a division by zero
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    out[t] = 1 / v[t]; // WARN not-finite
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
