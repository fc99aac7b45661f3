// Threads past the end store nothing in the tile, and the tree adds their slots anyway.
#include "../case.h"

__global__ void sum(const float *v, int n, float *total) {
    __shared__ float tile[128];
    int t = threadIdx.x;
    if (t < n) tile[t] = v[t];
    __syncthreads();
    for (int half = 64; half > 0; half /= 2) {
        if (t < half) tile[t] += tile[t + half]; // BUG uninitialized-read
        __syncthreads();
    }
    if (t == 0) *total = tile[0];
}

int main() {
    float *total = on_device(1);
    sum<<<1, 128>>>(uploaded(100), 100, total);
    return downloaded(total) != 4950;
}
