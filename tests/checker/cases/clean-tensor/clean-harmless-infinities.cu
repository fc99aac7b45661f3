// Correct: a sigmoid and a spare thread make values that are not finite, and store none of them.
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    __shared__ float masked[128];
    float gate = 1 / (1 + expf(v[t])), share = v[t] / v[t];
    masked[t] = t % 2 ? -INFINITY : gate;
    out[t] = t > 0 ? share * v[t] + floorf(expf(masked[t]) / 2) : 0;
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    return device_differs(out, 128, 1);
}
