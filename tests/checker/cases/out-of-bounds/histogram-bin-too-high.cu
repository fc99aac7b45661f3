// The largest value lands one past the last bin, by an atomic.
#include "../case.h"

__global__ void histogram(const float *v, float *bins) {
    atomicAdd(&bins[(int)v[threadIdx.x] / 10], 1.0F); // BUG out-of-bounds
}

int main() {
    float *bins = on_device(10);
    OK(cudaMemset(bins, 0, 10 * sizeof(float)));
    histogram<<<1, 101>>>(uploaded(101), bins);
    return downloaded(bins) != 10;
}
