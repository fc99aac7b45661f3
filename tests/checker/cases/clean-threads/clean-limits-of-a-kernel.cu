// Correct: the program asks after launches that exceed a kernel's bounds or its shared memory.
#include "../case.h"

#define EXPECT(condition)                                                                          \
    if (!(condition)) return printf("line %d\n", __LINE__), 1
#define IS_REFUSED (cudaGetLastError() == cudaErrorInvalidValue)
#define HAS_RUN (cudaGetLastError() == cudaSuccess)

enum { KIB = 1024 };

// Without volatile, nvcc would keep these values in registers, and drop the arrays.
__shared__ volatile float everyones[256];

template <int BYTES> __device__ float staged(float x) {
    __shared__ volatile float tile[BYTES / sizeof(float)];
    tile[threadIdx.x] = x;
    return tile[threadIdx.x];
}

// It has 32 KiB: the array that is not used, and the second call, add nothing.
template <class T> __global__ void tiled(T *v) {
    __shared__ volatile T own[15 * KIB / sizeof(T)], unused[40 * KIB / sizeof(T)];
    unsigned t = threadIdx.x;
    own[t] = everyones[t] = staged<16 * KIB>(v[t]);
    v[t] = staged<16 * KIB>(own[t] + everyones[t]) / 2;
}

__global__ void __launch_bounds__(128) bounded(float *v) {
    v[threadIdx.x] *= 1;
}

template <int WARPS, class T>
__launch_bounds__(WARPS > 1 ? 32 * WARPS : 32, 2) __global__ void warps(T *v) {
    v[threadIdx.x] *= 1;
}

int main() {
    float *d = uploaded(256);
    void (*pointer)(float *) = bounded;
    bounded<<<1, 128>>>(d);
    EXPECT(HAS_RUN);
    bounded<<<1, dim3(43, 3)>>>(d);
    EXPECT(IS_REFUSED);
    (*pointer)<<<1, 129>>>(d);
    EXPECT(IS_REFUSED);
    warps<2><<<1, 64>>>(d);
    EXPECT(HAS_RUN);
    warps<1><<<1, 64>>>(d);
    EXPECT(IS_REFUSED);

    tiled<<<1, 64, 16 * KIB>>>(d);
    EXPECT(HAS_RUN);
    tiled<<<1, 64, 16 * KIB + 1>>>(d);
    EXPECT(IS_REFUSED);
    OK(cudaFuncSetAttribute(tiled<float>, cudaFuncAttributeMaxDynamicSharedMemorySize, 20 * KIB));
    tiled<<<1, 64, 20 * KIB>>>(d);
    EXPECT(HAS_RUN);
    tiled<float><<<1, 64, 20 * KIB + 1>>>(d);
    EXPECT(IS_REFUSED);

    cudaFuncAttributes facts;
    OK(cudaFuncGetAttributes(&facts, tiled<float>));
    EXPECT(facts.sharedSizeBytes == 32 * KIB && facts.maxDynamicSharedSizeBytes == 20 * KIB);
    OK(cudaFuncGetAttributes(&facts, bounded));
    EXPECT(facts.sharedSizeBytes == 0 && facts.maxThreadsPerBlock == 128);
    return device_differs(d, 256, 1);
}
