// Two arrays lack __shared__, and their elements are multiplied.
// SAYS lacks __shared__
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    float left[128], right[128];
    left[t] = right[t] = v[t];
    __syncthreads();
    out[t] = left[127 - t] * right[127 - t]; // BUG uninitialized-read
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
