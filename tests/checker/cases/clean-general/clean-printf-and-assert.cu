// Correct: a kernel prints, asserts and reads the clock, in a file that includes no CUDA header.
#include <assert.h>
#include <stdio.h>

__host__ __device__ const char *side() {
#ifdef __CUDA_ARCH__
    return "device";
#else
    return "host";
#endif
}

__global__ void greet(int threads) {
    long long start = clock64();
    assert((int)blockDim.x == threads);
    if (threadIdx.x == 2) printf("hello from thread %d of %d\n", threadIdx.x, threads);
    assert(clock64() >= start && side() != NULL);
}

// SAYS hello from thread 2 of 4
// SAYS goodbye from the host
int main(void) {
    greet<<<1, 4>>>(4);
    cudaError_t status = cudaDeviceSynchronize();
    printf("goodbye from the %s\n", side());
    return status != cudaSuccess;
}
