// Correct: code for newer cards only, lambdas over shared memory, and halves moved as a float4.
#include <cuda_fp16.h>

#include "../case.h"

#ifdef __NVCC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

#if __CUDA_ARCH__ >= 700
__device__ int vote(int yes) {
    return __any_sync(~0U, yes);
}
#else
__device__ int old_vote(int yes) {
    return __any(yes);
}
#endif

ANYWHERE constexpr int lanes() {
#ifdef __CUDA_ARCH__
    return 32;
#else
    return 16 + 16;
#endif
}

__global__ void __maxnreg__(64) doubled(half *v) {
    __shared__ volatile half twos[lanes()];
    extern __shared__ int votes[];
    auto prepare = [=](int i) {
        twos[i] = __float2half(2);
#if __CUDA_ARCH__ >= 700
        votes[i] = vote(i == 0);
#else
        votes[i] = old_vote(i == 0) * __shfl(1, 0);
#endif
    };
    prepare(threadIdx.x);
    __align__(16) half eight[8];
    half two = twos[threadIdx.x];
    *(float4 *)eight = ((float4 *)v)[threadIdx.x];
    for (int i = 0; i < 4 * votes[threadIdx.x]; i++)
        ((half2 *)eight)[i] *= __half2half2(two);
    ((float4 *)v)[threadIdx.x] = *(float4 *)eight;
}

template <int COUNT> int blocks_for() {
    return COUNT / 256;
}

int main() {
    half h[256], *d;
    for (int i = 0; i < 256; i++)
        h[i] = __float2half(i);
    OK(cudaMalloc(&d, sizeof h));
    OK(cudaMemcpy(d, h, sizeof h, H2D));
    [&] { doubled<<<blocks_for<256>(), 32, 32 * sizeof(int)>>>(d); }();
    OK(cudaMemcpy(h, d, sizeof h, D2H));
    for (int i = 0; i < 256; i++)
        if (__half2float(h[i]) != 2 * i) return 1;
    return 0;
}
