// The host reads mapped memory that a kernel may still be writing.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // NOTE
}

int main() {
    float *h = pinned(256);
    twice<<<1, 256>>>(h, 256);
    return h[3] != 6; // BUG missing-sync
}
