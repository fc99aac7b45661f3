// cudaMemset returns early, and a non-blocking stream does not wait for it.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG stream-race
}

int main() {
    float *d = uploaded(256);
    cudaStream_t s = non_blocking_stream();
    OK(cudaMemset(d, 0, 256 * sizeof(float))); // NOTE
    twice<<<1, 256, 0, s>>>(d, 256);
    OK(cudaStreamSynchronize(s));
    return device_differs(d, 256, 0);
}
