// Correct: warps add by shuffles, with a static shared array inside a device function.
#include "../case.h"

__inline__ __device__ float warp_sum(float value) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

__forceinline__ __device__ float block_sum(float value) {
    static __shared__ float sums[32];
    unsigned lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    value = warp_sum(value);
    if (lane == 0) sums[warp] = value;
    __syncthreads();
    value = threadIdx.x < blockDim.x / warpSize ? sums[lane] : 0;
    return warp == 0 ? warp_sum(value) : value;
}

__global__ void sum(const float *v, int n, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = block_sum(i < n ? __ldg(&v[i]) : 0);
    if (threadIdx.x == 0) out[blockIdx.x] = total;
}

int main() {
    float *partial = on_device(8), *total = on_device(1);
    sum<<<8, 128>>>(uploaded(1000), 1000, partial);
    sum<<<1, 32>>>(partial, 8, total);
    return downloaded(total) != 499500;
}
