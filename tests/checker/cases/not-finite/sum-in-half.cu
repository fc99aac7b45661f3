// A dot product is summed in half precision.
// SAYS 65504
#include <cuda_fp16.h>

#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    half sum = 0;
    for (int i = 0; i < 128; i++)
        sum = __hfma(v[i], v[t], sum); // WARN not-finite
    out[t] = 1 / (1 + (float)sum);
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
