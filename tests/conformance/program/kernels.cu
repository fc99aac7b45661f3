// What a kernel may have: threads, shared memory and a heap. And the result of its printf.
#include "../conformance.h"

#include <stdio.h>
#include <stdlib.h>

#define SHOW_LAUNCH(...) (__VA_ARGS__, show_status(#__VA_ARGS__, cudaGetLastError()))

enum { KIB = 1024, MIB = 1024 * KIB };

static __global__ void __launch_bounds__(128) bounded(int *out) {
    out[threadIdx.x] = 1;
}

static __device__ int mirrored(int value) {
    __shared__ int tile[4 * KIB];
    tile[threadIdx.x] = value;
    __syncthreads();
    return tile[blockDim.x - 1 - threadIdx.x];
}

// 16 KiB of its own, and 16 KiB in its helper.
static __global__ void tiled(int *out) {
    __shared__ int tile[4 * KIB];
    tile[threadIdx.x] = mirrored((int)threadIdx.x);
    __syncthreads();
    out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

void ask_kernel_limits(void) {
    int *d_out = device_zeros(256);
    SHOW_LAUNCH(bounded<<<1, 128>>>(d_out));
    SHOW_LAUNCH(bounded<<<1, 129>>>(d_out));
    SHOW_LAUNCH(tiled<<<1, 32, 16384>>>(d_out));
    SHOW_LAUNCH(tiled<<<1, 32, 16385>>>(d_out));

    cudaFuncAttributes facts;
    MUST(cudaFuncGetAttributes(&facts, bounded));
    SHOW_NUMBER(facts.maxThreadsPerBlock);
    SHOW_NUMBER(facts.sharedSizeBytes);
    MUST(cudaFuncGetAttributes(&facts, tiled));
    SHOW_NUMBER(facts.maxThreadsPerBlock);
    SHOW_NUMBER(facts.sharedSizeBytes);
    SHOW_NUMBER(facts.maxDynamicSharedSizeBytes);

    SHOW(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 32768));
    SHOW_LAUNCH(tiled<<<1, 32, 32768>>>(d_out));
    SHOW_LAUNCH(tiled<<<1, 32, 32769>>>(d_out));
    MUST(cudaFree(d_out));
}

static __global__ void try_heap(size_t bytes, int *out) {
    for (int round = 0; round < 3; round++) {
        void *block = malloc(bytes);
        out[round] = block != NULL;
        free(block);
    }
}

static __global__ void count_arguments(int *out) {
    out[0] = printf("no arguments = %%\n");
    out[1] = printf("three arguments = %d %lu %.1f\n", 1, 2UL, 3.0);
    out[2] = printf("a width as an argument = %*d\n", 4, 5);
}

void ask_kernel_library(void) {
    int *d_out = device_zeros(3);
    try_heap<<<1, 1>>>((size_t)3 * MIB, d_out);
    show_device_ints("3 MiB of heap, three times", d_out, 3);
    try_heap<<<1, 1>>>((size_t)64 * MIB, d_out);
    show_device_ints("64 MiB of heap", d_out, 3);
    count_arguments<<<1, 1>>>(d_out);
    MUST(cudaDeviceSynchronize());
    show_device_ints("results of printf", d_out, 3);
    MUST(cudaFree(d_out));
}

void ask_raised_heap(void) {
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, (size_t)256 * MIB));
    int *d_out = device_zeros(3);
    try_heap<<<1, 1>>>((size_t)64 * MIB, d_out);
    show_device_ints("64 MiB of heap", d_out, 3);
    MUST(cudaFree(d_out));
}
