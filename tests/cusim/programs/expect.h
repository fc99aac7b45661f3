// Shared by these programs, which check their own results on a GPU and on the simulator.
#pragma once
#include <cuda_runtime.h>
#include <stdio.h>

__device__ int checks_passed, checks_failed;

// In device code: counts the check, and prints it if it fails.
#define EXPECT(...) count_check((__VA_ARGS__), __LINE__, #__VA_ARGS__)

__device__ inline void count_check(bool holds, int line, const char *text) {
    if (!holds) printf("line %d: %s is false\n", line, text);
    atomicAdd(holds ? &checks_passed : &checks_failed, 1);
}

// Waits for the kernels, prints the counts, and returns the exit status.
inline int report_checks() {
    int passed = 0, failed = 0;
    cudaError_t status = cudaGetLastError();
    if (!status) status = cudaMemcpyFromSymbol(&passed, checks_passed, sizeof passed);
    if (!status) status = cudaMemcpyFromSymbol(&failed, checks_failed, sizeof failed);
    printf("%s, %d passed, %d failed\n", cudaGetErrorName(status), passed, failed);
    return status != cudaSuccess || failed > 0;
}

// Device memory that starts as zeros, and is freed with its owner.
template <class T> struct Buffer {
    T *data = nullptr;
    explicit Buffer(size_t count) {
        if (cudaMalloc(&data, count * sizeof(T)) || cudaMemset(data, 0, count * sizeof(T))) abort();
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() {
        (void)cudaFree(data);
    }
    operator T *() const {
        return data;
    }
};
