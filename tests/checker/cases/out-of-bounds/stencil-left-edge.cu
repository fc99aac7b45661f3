// The first thread looks at its left neighbour, and has none.
#include "../case.h"

__global__ void rise(const float *v, float *out) {
    int i = threadIdx.x;
    out[i] = v[i] - v[i - 1]; // BUG out-of-bounds
}

// SAYS element -1 of 64
int main() {
    float *spacer = uploaded(64), *d = uploaded(64), *out = on_device(64);
    rise<<<1, 64>>>(d, out);
    return downloaded(out + 9) != downloaded(spacer + 1);
}
