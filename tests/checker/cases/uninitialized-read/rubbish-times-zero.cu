// Only one tile is padded with zeros. The other may hold a NaN, and NaN times 0 is NaN.
#include "../case.h"

__global__ void dot(const float *v, int n, float *total) {
    __shared__ float a[32], b[32];
    a[threadIdx.x] = threadIdx.x < n ? v[threadIdx.x] : 0;
    if (threadIdx.x < n) b[threadIdx.x] = 1;
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 32; i++)
        sum += a[i] * b[i]; // BUG uninitialized-read
    if (threadIdx.x == 0) *total = sum;
}

int main() {
    float *total = on_device(1), got;
    dot<<<1, 32>>>(uploaded(20), 20, total);
    OK(cudaMemcpy(&got, total, sizeof got, D2H));
    return got != 190;
}
