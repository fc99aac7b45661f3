// Correct: sincosf and modff write their results straight into device arrays.
#include "../case.h"

__global__ void split(const float *v, float *sine, float *cosine, float *whole) {
    int i = threadIdx.x;
    sincosf(v[i], &sine[i], &cosine[i]);
    modff(v[i] + 0.25f, &whole[i]);
}

__global__ void combine(const float *sine, const float *cosine, const float *whole, float *out) {
    int i = threadIdx.x;
    out[i] = whole[i] * roundf(sine[i] * sine[i] + cosine[i] * cosine[i]);
}

int main() {
    float *sine = on_device(64), *cosine = on_device(64), *whole = on_device(64), *d = uploaded(64);
    split<<<1, 64>>>(d, sine, cosine, whole);
    combine<<<1, 64>>>(sine, cosine, whole, d);
    return device_differs(d, 64, 1);
}
