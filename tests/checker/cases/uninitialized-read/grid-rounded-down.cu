// 1000 / 256 is three blocks, so the tail of the output is downloaded without being written.
#include "../case.h"

__global__ void count_up(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i;
}

int main() {
    float *h = on_heap(1000), *d = on_device(1000);
    count_up<<<1000 / 256, 256>>>(d, 1000);
    OK(cudaMemcpy(h, d, 1000 * sizeof(float), D2H)); // BUG uninitialized-read
    for (int i = 0; i < 1000; i++)
        if (h[i] != i) return 1; // BUG uninitialized-read
    return 0;
}
