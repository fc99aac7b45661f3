// The copies name a non-blocking stream, and the launch does not.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG stream-race
}

int main() {
    float *h = pinned(256), *d = on_device(256);
    cudaStream_t s = non_blocking_stream();
    OK(cudaMemcpyAsync(d, h, 256 * sizeof(float), H2D, s)); // NOTE
    twice<<<1, 256>>>(d, 256);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s));
    OK(cudaDeviceSynchronize());
    return differs(h, 256, 2);
}
