// One block for the whole array, and nobody asks whether the launch was refused.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2;
}

int main() {
    float *d = uploaded(1025);
    twice<<<1, 1025>>>(d, 1025); // BUG unchecked-launch
    OK(cudaDeviceSynchronize());
    return device_differs(d, 1025, 2);
}
