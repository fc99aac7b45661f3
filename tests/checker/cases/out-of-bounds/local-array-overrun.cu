// A thread's own array is one element short of its window.
#include "../case.h"

__global__ void window_middle(const float *v, float *out, int width) {
    float window[4];
    for (int k = 0; k < width; k++)
        window[k] = v[threadIdx.x + k]; // BUG out-of-bounds
    out[threadIdx.x] = window[width / 2];
}

int main() {
    float *out = on_device(32);
    window_middle<<<1, 32>>>(uploaded(36), out, 5);
    return downloaded(out) != 2;
}
