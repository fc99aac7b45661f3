/**
 * @file
 * Checking CUDA calls and kernel launches. Chapter 2 builds this file line by line.
 */
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_advice.h"

/** Does the work of CUDA_CHECK(): returns on success, and otherwise reports and exits with 1. */
static inline void cuda_check_status(cudaError_t status, const char *call, const char *file,
                                     int line) {
    if (status == cudaSuccess) return;
    fflush(stdout);
    fprintf(stderr, "CUDA error %s:%d: %s\n", file, line, call);
    fprintf(stderr, "  %s: %s\n", cudaGetErrorName(status), cudaGetErrorString(status));
    print_cuda_advice(status);
    exit(EXIT_FAILURE);
}

/**
 * Runs a CUDA call once, and ends the program with the file, the line and the cause if it fails.
 *
 * Unlike `assert`, it is never compiled out. It declares no variable, so it hides none of yours.
 */
#define CUDA_CHECK(call) cuda_check_status((call), #call, __FILE__, __LINE__)

/**
 * Checks that the launch just above was accepted.
 *
 * It does not wait for the kernel. A fault inside the kernel is reported by the next call that
 * does.
 */
#define CUDA_CHECK_LAUNCH()                                                                        \
    cuda_check_status(cudaGetLastError(), "kernel launch", __FILE__, __LINE__)
