// The host reads a download that nobody waited for.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2;
}

int main() {
    float *h = pinned(256), *d = uploaded(256);
    cudaStream_t s;
    OK(cudaStreamCreate(&s));
    twice<<<1, 256, 0, s>>>(d, 256);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s)); // NOTE
    return h[3] != 6;                                       // BUG missing-sync
}
