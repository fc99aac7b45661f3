// The kernel is queued on another stream than its upload.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG stream-race
}

int main() {
    float *h = pinned(256), *d = on_device(256);
    cudaStream_t up = blocking_stream(), work = blocking_stream();
    OK(cudaMemcpyAsync(d, h, 256 * sizeof(float), H2D, up)); // NOTE
    twice<<<1, 256, 0, work>>>(d, 256);
    return device_differs(d, 256, 2);
}
