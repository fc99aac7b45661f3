// Correct: a NaN that the host put there is compared, and passed on.
#include "../case.h"

__global__ void relu(const float *v, float *out) {
    out[threadIdx.x] = v[threadIdx.x] < 0 ? 0 : v[threadIdx.x];
}

int main() {
    float *v = uploaded(32), *out = on_device(32), missing = NAN;
    OK(cudaMemcpy(v + 31, &missing, sizeof missing, H2D));
    relu<<<1, 32>>>(v, out);
    return device_differs(out, 31, 1);
}
