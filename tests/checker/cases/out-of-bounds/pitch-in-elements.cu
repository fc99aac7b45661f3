// The pitch is in bytes, and the kernel steps by that many floats.
#include "../case.h"

__global__ void clear(float *rows, size_t pitch) {
    rows[threadIdx.y * pitch + threadIdx.x] = 0; // BUG out-of-bounds
}

int main() {
    float *d;
    size_t pitch;
    OK(cudaMallocPitch(&d, &pitch, 10 * sizeof(float), 8));
    clear<<<1, dim3(10, 8)>>>(d, pitch);
    return device_differs(d, 10, 0);
}
