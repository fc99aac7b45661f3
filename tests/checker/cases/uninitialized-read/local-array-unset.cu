// Each thread counts into a local histogram that it never cleared.
// NOT WITH CLANG: it puts no hook on `++` of an element of a local array
// SAYS of `bins`
#include "../case.h"

__global__ void histogram(const float *v, int *out) {
    int bins[4];
    for (int k = 0; k < 8; k++)
        bins[(int)v[threadIdx.x * 8 + k] % 4]++; // BUG uninitialized-read
    for (int b = 0; b < 4; b++)
        out[threadIdx.x * 4 + b] = bins[b]; // BUG uninitialized-read
}

int main() {
    int *out, got[128];
    OK(cudaMalloc(&out, sizeof got));
    histogram<<<1, 32>>>(uploaded(256), out);
    OK(cudaMemcpy(got, out, sizeof got, D2H));
    return got[0] != 2 || got[127] != 2;
}
