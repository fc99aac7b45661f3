/**
 * @file
 * What to do about the CUDA errors that learners meet most.
 */
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>

/** Returns advice on `status`, or NULL if there is none. */
static inline const char *cuda_advice(cudaError_t status) {
    switch (status) {
    case cudaErrorMemoryAllocation:
        return "Not enough memory. From cudaMalloc, that is device memory: try a smaller size, or\n"
               "  chunks (step 07). From cudaMallocHost or cudaHostRegister, it is pinned host\n"
               "  memory, which WSL 2 limits: stage through small buffers (lab08-staging).";
    case cudaErrorInvalidValue:
    case cudaErrorInvalidConfiguration:
        return "A launch needs 1 to 1024 threads per block and at least one block (step 03).\n"
               "  For any other call, check its pointers, its direction and its size in bytes.";
    case cudaErrorIllegalAddress:
        return "An earlier kernel used a bad address: a host pointer, or an index far too large.\n"
               "  This call only reports it. cusimcc or compute-sanitizer finds the line.";
    case cudaErrorMisalignedAddress:
        return "An earlier kernel used a misaligned address. A float4 must start at a multiple\n"
               "  of 16 bytes. cusimcc or compute-sanitizer finds the line.";
    case cudaErrorLaunchTimeout:
        return "This GPU also drives a display, which stops any kernel that runs for seconds.\n"
               "  Split the work into shorter launches (step 07).";
    case cudaErrorInvalidResourceHandle:
        return "A stream or an event was destroyed or never created, or an event never recorded.";
    case cudaErrorNotReady:
        return "The work is still running. Wait first, with cudaEventSynchronize for an event.";
    case cudaErrorNoDevice:
        return "The driver sees no GPU. `make doctor` says why; `make BACKEND=sim` needs none.";
    default:
        return NULL;
    }
}

/** Prints the CUDA version that the program was built with, and the newest that the driver runs. */
static inline void print_cuda_versions(int driver, int toolkit) {
    fprintf(stderr, "  The program was built with CUDA %d.%d; the driver runs up to CUDA %d.%d.\n",
            toolkit / 1000, toolkit % 1000 / 10, driver / 1000, driver % 1000 / 10);
}

/** Explains a driver that is missing or too old. */
static inline void print_driver_advice(int driver, int toolkit) {
    if (driver == 0) {
        fputs("  No NVIDIA driver was found (WSL 1 cannot have one; WSL 2 can).\n", stderr);
    } else {
        print_cuda_versions(driver, toolkit);
        fputs("  Update the driver, or build with an older toolkit: make NVCC=...\n", stderr);
    }
    fputs("  `make doctor` says more; `make BACKEND=sim` needs no driver.\n", stderr);
}

/** Explains a program that holds no machine code for this card. */
static inline void print_architecture_advice(int driver, int toolkit) {
    int major = 0, minor = 0;
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
    print_cuda_versions(driver, toolkit);
    fprintf(stderr, "  It holds no machine code for this card. Rebuild with: make ARCH=sm_%d%d\n",
            major, minor);
}

/** Prints what to do about `status` to standard error, if we know. */
static inline void print_cuda_advice(cudaError_t status) {
    int driver = 0, toolkit = 0;
    cudaDriverGetVersion(&driver);
    cudaRuntimeGetVersion(&toolkit);

    if (status == cudaErrorInsufficientDriver)
        print_driver_advice(driver, toolkit);
    else if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion)
        print_architecture_advice(driver, toolkit);
    else if (cuda_advice(status))
        fprintf(stderr, "  %s\n", cuda_advice(status));
}

/** Explains that a vector could not be pinned, and how that affects the times. */
static inline void explain_pinning_failure(cudaError_t status) {
    printf("note = no more pinned host memory (%s); WSL 2 allows about 1 GB.\n"
           "       The rest stays pageable, so the times labelled pinned will be too slow.\n"
           "       lab08-staging shows a faster way to copy from pageable memory.\n",
           cudaGetErrorName(status));
}
