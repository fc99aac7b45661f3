// 01-rainfall: inches to millimetres (find the bug, about 15 minutes, 10 points)
//
// to_millimetres should convert n readings of a rain gauge on the device. Both arrays are in host
// memory, and n is from 1 to 1024. The kernel is right, and the compiler has no complaint about the
// rest, but the round trip has three mistakes. Find and fix them.
//
// One bug can hide the next, so a new message after a change is progress.
//
// Check it with `make homework`. Stuck? `make hint EX=01-rainfall`.
#include "common.h"

__global__ void convert(const float *inches, float *millimetres) {
    int i = threadIdx.x;
    millimetres[i] = inches[i] * 25.4f;
}

void to_millimetres(const float *inches, float *millimetres, int n) {
    size_t bytes = n * sizeof(float);
    float *d_inches, *d_millimetres;
    CUDA_CHECK(cudaMalloc(&d_inches, bytes));
    CUDA_CHECK(cudaMalloc(&d_millimetres, bytes));

    // BEGIN SOLUTION
    CUDA_CHECK(cudaMemcpy(d_inches, inches, bytes, cudaMemcpyHostToDevice));
    convert<<<1, n>>>(d_inches, d_millimetres);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(millimetres, d_millimetres, bytes, cudaMemcpyDeviceToHost));
    // STARTER: CUDA_CHECK(cudaMemcpy(d_inches, inches, bytes, cudaMemcpyDeviceToHost));
    // STARTER: convert<<<1, n>>>(inches, d_millimetres);
    // STARTER: CUDA_CHECK_LAUNCH();
    // STARTER: CUDA_CHECK(cudaMemcpy(millimetres, d_millimetres, n, cudaMemcpyDeviceToHost));
    // END SOLUTION

    CUDA_CHECK(cudaFree(d_inches));
    CUDA_CHECK(cudaFree(d_millimetres));
}
