// 12-letters: count the letters of a text (write it, about 30 minutes, 10 points)
//
// Write count_letters, so that counts[0] is the number of a's and A's in the text, counts[1] that
// of b's and B's, and so on up to counts[25]. Every other byte is left out: the text also has
// digits, signs, zero bytes and letters of other alphabets.
//
// Both arrays are in device memory, and the text must stay as it is. n is at least 1. counts
// still has old values in it.
//
// Four of the points are for the profiler's counts, on a long text. Per 32 bytes, your kernels may
// make 0.5 global atomics and load 2 sectors.
//
// Check it with `make homework`. Stuck? `make hint EX=12-letters`.
#include "common.h"

#define LETTERS 26

// BEGIN SOLUTION
#define THREADS 256
#define BYTES_PER_BLOCK 8192

__global__ void letters_kernel(const char *text, int *counts, int n) {
    __shared__ int table[LETTERS];
    if (threadIdx.x < LETTERS) table[threadIdx.x] = 0;
    __syncthreads(); // the table is clear

    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < (size_t)n; i += gridDim.x * THREADS) {
        char c = text[i];
        if (c >= 'a' && c <= 'z') atomicAdd(&table[c - 'a'], 1);
        if (c >= 'A' && c <= 'Z') atomicAdd(&table[c - 'A'], 1);
    }
    __syncthreads(); // the table is full

    if (threadIdx.x < LETTERS) atomicAdd(&counts[threadIdx.x], table[threadIdx.x]);
}
// STARTER: // TODO: the kernel.
// END SOLUTION

void count_letters(const char *text, int *counts, int n) {
    // BEGIN SOLUTION
    CUDA_CHECK(cudaMemset(counts, 0, LETTERS * sizeof(int)));
    letters_kernel<<<divide_rounding_up(n, BYTES_PER_BLOCK), THREADS>>>(text, counts, n);
    CUDA_CHECK_LAUNCH();
    // STARTER: // TODO: prepare counts, and launch the kernel.
    // END SOLUTION
}
