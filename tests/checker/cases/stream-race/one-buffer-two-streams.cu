// Two streams share one device buffer.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG stream-race
}

int main() {
    const int chunk = 256, bytes = chunk * sizeof(float);
    float *h = pinned(4 * chunk), *d = on_device(chunk);
    cudaStream_t s[2];
    for (int k = 0; k < 2; k++)
        OK(cudaStreamCreate(&s[k]));
    for (int k = 0; k < 4; k++) {
        OK(cudaMemcpyAsync(d, h + k * chunk, bytes, H2D, s[k % 2])); // BUG stream-race
        twice<<<1, chunk, 0, s[k % 2]>>>(d, chunk);
        OK(cudaMemcpyAsync(h + k * chunk, d, bytes, D2H, s[k % 2])); // BUG stream-race
    }
    OK(cudaDeviceSynchronize());
    return differs(h, 4 * chunk, 2);
}
