// 08-shared-buffer: a pipeline that is usually right (find the bug, about 25 minutes, 10 points)
//
// amplify multiplies n samples in pinned host memory by `gain`, in place, through two streams. On
// its author's laptop it always worked. On a faster card some chunks come back with another chunk's
// samples, and no error is ever reported. It has two bugs.
//
// Fix both. The samples must be ready when it returns, and the chunks must still be free to
// overlap.
//
// Check it with `make homework`. Stuck? `make hint EX=08-shared-buffer`.
#include "common.h"

#define BLOCK 256
#define CHUNK 16384
#define STREAMS 2

__global__ void gain_kernel(float *samples, size_t n, float gain) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) samples[i] *= gain;
}

void amplify(float *samples, size_t n, float gain) {
    cudaStream_t streams[STREAMS];
    for (int s = 0; s < STREAMS; s++)
        CUDA_CHECK(cudaStreamCreate(&streams[s]));
    float *d_memory;
    // BEGIN SOLUTION
    CUDA_CHECK(cudaMalloc(&d_memory, sizeof(float) * CHUNK * STREAMS));
    // STARTER: CUDA_CHECK(cudaMalloc(&d_memory, sizeof(float) * CHUNK));
    // END SOLUTION

    for (size_t start = 0; start < n; start += CHUNK) {
        size_t count = n - start < CHUNK ? n - start : CHUNK, bytes = count * sizeof(float);
        size_t s = start / CHUNK % STREAMS;
        // BEGIN SOLUTION
        float *d_chunk = d_memory + s * CHUNK;
        // STARTER: float *d_chunk = d_memory;
        // END SOLUTION
        float *h_chunk = samples + start;
        CUDA_CHECK(cudaMemcpyAsync(d_chunk, h_chunk, bytes, cudaMemcpyHostToDevice, streams[s]));
        gain_kernel<<<CHUNK / BLOCK, BLOCK, 0, streams[s]>>>(d_chunk, count, gain);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaMemcpyAsync(h_chunk, d_chunk, bytes, cudaMemcpyDeviceToHost, streams[s]));
    }

    // BEGIN SOLUTION
    CUDA_CHECK(cudaDeviceSynchronize());
    // END SOLUTION
    for (int s = 0; s < STREAMS; s++)
        CUDA_CHECK(cudaStreamDestroy(streams[s]));
    CUDA_CHECK(cudaFree(d_memory));
}
