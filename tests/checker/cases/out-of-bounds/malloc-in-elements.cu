// cudaMalloc is given an element count.
#include "../case.h"

__global__ void count_up(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i; // BUG out-of-bounds
}

int main() {
    float *d;
    OK(cudaMalloc(&d, 1024)); // NOTE
    count_up<<<4, 256>>>(d, 1024);
    return downloaded(d + 100) != 100;
}
