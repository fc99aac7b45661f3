// Correct: the launch is sized from the card's properties, and cudaDeviceReset does the freeing.
#include "../case.h"
#include <cuda.h>
#include <device_launch_parameters.h>

__global__ void twice(float *v, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        v[i] *= 2;
}

int main() {
    cudaDeviceProp card;
    OK(cudaGetDeviceProperties(&card, 0));
    float *d = uploaded(5000);
    twice<<<card.multiProcessorCount, card.warpSize>>>(d, 5000);
    int wrong = device_differs(d, 5000, 2);
    OK(cudaDeviceReset());
    return wrong;
}
