// Correct: a reduction templated on type and block size, that ends in one warp with __syncwarp.
#include "../case.h"

template <typename T, unsigned THREADS>
__global__ void __launch_bounds__(THREADS) sum(const float *v, int n, T *out) {
    __shared__ T tile[THREADS];
    unsigned t = threadIdx.x;
    T mine = 0;
    for (int i = blockIdx.x * THREADS + t; i < n; i += gridDim.x * THREADS)
        mine += v[i];
    tile[t] = mine;
    __syncthreads();
    for (unsigned half = THREADS / 2; half >= 32; half >>= 1) {
        if (t < half) tile[t] += tile[t + half];
        __syncthreads();
    }
    if (t >= 32) return;
    for (unsigned half = 16; half > 0; half >>= 1) {
        if (t < half) tile[t] += tile[t + half];
        __syncwarp();
    }
    if (t == 0) atomicAdd(out, tile[0]);
}

template <typename T> T total_of(const float *d, int n) {
    T total = 0, *d_total;
    OK(cudaMalloc(&d_total, sizeof(T)));
    OK(cudaMemset(d_total, 0, sizeof(T)));
    sum<T, (256 >> 1)><<<3, 128>>>(d, n, d_total);
    OK(cudaMemcpy(&total, d_total, sizeof(T), D2H));
    return total;
}

int main() {
    float *d = uploaded(1000);
    return total_of<int>(d, 1000) != 499500 || total_of<double>(d, 1000) != 499500;
}
