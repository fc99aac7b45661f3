// The second input is allocated and never uploaded.
#include "../case.h"

__global__ void add(float *a, const float *b) {
    a[threadIdx.x] += b[threadIdx.x]; // BUG uninitialized-read
}

int main() {
    float *a = uploaded(256), *b;
    OK(cudaMalloc(&b, 256 * sizeof(float))); // NOTE
    add<<<1, 256>>>(a, b);
    return device_differs(a, 256, 2);
}
