// The grid and the guard are computed from the byte count.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG out-of-bounds
}

int main() {
    const int bytes = 1000 * sizeof(float);
    float *d = uploaded(1000);
    twice<<<(bytes + 255) / 256, 256>>>(d, bytes);
    return device_differs(d, 1000, 2);
}
