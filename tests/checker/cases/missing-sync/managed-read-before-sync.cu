// Managed memory saves the copies, not the wait.
// SIMULATOR ONLY: uses managed memory
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // NOTE
}

int main() {
    float *v;
    OK(cudaMallocManaged(&v, 256 * sizeof(float)));
    twice<<<1, 256>>>(ramp(v, 256), 256);
    return v[3] != 6; // BUG missing-sync
}
