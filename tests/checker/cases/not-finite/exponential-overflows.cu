// The scores reach 127, and their maximum is not subtracted.
// SAYS expf of 89
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    float total = 0;
    for (int i = 0; i < 128; i++)
        total += expf(v[i]); // WARN not-finite
    out[t] = expf(v[t]) / total;
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
