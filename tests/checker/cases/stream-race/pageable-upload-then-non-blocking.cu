// cudaMemcpy from pageable memory may return once the data is staged, before it has arrived.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG stream-race
}

int main() {
    float *h = on_heap(256), *d = on_device(256);
    cudaStream_t s = non_blocking_stream();
    OK(cudaMemcpy(d, h, 256 * sizeof(float), H2D)); // NOTE
    twice<<<1, 256, 0, s>>>(d, 256);
    OK(cudaStreamSynchronize(s));
    return device_differs(d, 256, 2);
}
