// A buffer is freed and allocated again, and a copy of the old pointer is still in use.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG use-after-free
}

int main() {
    float *d = uploaded(256), *input = d;
    OK(cudaFree(d)); // NOTE
    d = uploaded(256);
    twice<<<1, 256>>>(input, 256);
    return device_differs(d, 256, 2);
}
