// cudaMemcpy waits for blocking streams only.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // NOTE
}

int main() {
    float *h = on_heap(256), *d = uploaded(256);
    twice<<<1, 256, 0, non_blocking_stream()>>>(d, 256);
    OK(cudaMemcpy(h, d, 256 * sizeof(float), D2H)); // BUG stream-race
    return differs(h, 256, 2);
}
