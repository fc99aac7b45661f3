// Correct: every thread fills the table with the same values, and reads it.
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    __shared__ float factors[3];
    for (int i = 0; i < 3; i++)
        factors[i] = i;
    out[t] = v[t] * factors[1] * factors[2];
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    return device_differs(out, 128, 2);
}
