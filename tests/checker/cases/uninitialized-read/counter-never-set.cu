// The loop's counter is declared without its = 0.
// SAYS uses `k`
#include "../case.h"

__global__ void add_up(const float *v, int n, float *out) {
    float sum = 0;
    for (int k; k < n; k++) // BUG uninitialized-read
        sum += v[k];
    out[threadIdx.x] = sum;
}

int main() {
    add_up<<<1, 4>>>(uploaded(8), 8, on_device(4));
    OK(cudaDeviceSynchronize());
}
