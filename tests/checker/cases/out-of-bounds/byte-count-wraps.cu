// The byte count of a little over 2^30 floats is kept in 32 bits, which leaves 1,024 of it.
#include "../case.h"

__global__ void clear(float *v, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 0; // BUG out-of-bounds
}

int main() {
    size_t n = ((size_t)1 << 30) + 256;
    unsigned bytes = n * sizeof(float);
    float *d;
    OK(cudaMalloc(&d, bytes)); // NOTE
    clear<<<n / 256, 256>>>(d, n);
    return downloaded(d) != 0;
}
