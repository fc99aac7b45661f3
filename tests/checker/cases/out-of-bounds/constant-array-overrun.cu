// A filter of radius 2 has five weights, and the table holds four.
#include "../case.h"

__constant__ float weights[4] = {1, 1, 1, 1};

__global__ void filter(const float *v, float *out, int taps) {
    float sum = 0;
    for (int k = 0; k < taps; k++)
        sum += weights[k] * v[threadIdx.x + k]; // BUG out-of-bounds
    out[threadIdx.x] = sum;
}

int main() {
    float *out = on_device(32);
    filter<<<1, 32>>>(uploaded(36), out, 5);
    return downloaded(out) != 10;
}
