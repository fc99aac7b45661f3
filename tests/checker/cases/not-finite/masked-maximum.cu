// A running maximum and a masked score are both minus infinity.
// SAYS infinity minus infinity
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    float top = -INFINITY, score = t > 5 ? -INFINITY : v[t];
    out[t] = top - fmaxf(top, score); // WARN not-finite
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
