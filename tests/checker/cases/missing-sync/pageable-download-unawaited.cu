// An async download is read with no wait. It works only because the memory is not pinned.
#include "../case.h"

__global__ void twice(float *v) {
    v[threadIdx.x] *= 2;
}

int main() {
    float *d = uploaded(256), *h = on_heap(256);
    cudaStream_t s;
    OK(cudaStreamCreate(&s));
    twice<<<1, 256, 0, s>>>(d);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s)); // NOTE
    return h[3] != 6;                                       // WARN missing-sync
}
