/**
 * @file
 * Vectors in device memory.
 *
 * The steps write out their own allocations and copies, since those are the lesson. The labs,
 * whose lesson is something else, use the shortcuts here.
 */
#pragma once

#include "cuda_check.h"
#include "vectors.h"

/** Three vectors in device memory. The host may pass these pointers on, but not dereference them.
 */
typedef struct {
    float *a; /**< The first input. */
    float *b; /**< The second input. */
    float *c; /**< The output. */
} DeviceVectors;

/** Sets `n` floats on the device to NaN, and waits, so that no timer counts it. */
static inline void poison_on_device(float *d_vector, size_t n) {
    CUDA_CHECK(cudaMemset(d_vector, 0xff, n * sizeof(float)));
    CUDA_CHECK(cudaDeviceSynchronize());
}

/** Sets all three vectors to NaN, so that nothing from an earlier run can look like a result. */
static inline void poison_device_vectors(DeviceVectors d, size_t n) {
    poison_on_device(d.a, n);
    poison_on_device(d.b, n);
    poison_on_device(d.c, n);
}

/** Allocates three vectors of `n` floats on the device, all NaN. */
static inline DeviceVectors make_device_vectors(size_t n) {
    DeviceVectors d;
    CUDA_CHECK(cudaMalloc((void **)&d.a, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc((void **)&d.b, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc((void **)&d.c, n * sizeof(float)));
    poison_device_vectors(d, n);
    return d;
}

/** Copies `h.a` and `h.b` to the device. */
static inline void upload_inputs(DeviceVectors d, Vectors h) {
    CUDA_CHECK(cudaMemcpy(d.a, h.a, h.n * sizeof(float), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d.b, h.b, h.n * sizeof(float), cudaMemcpyHostToDevice));
}

/** Copies the output into `h.c`. */
static inline void download_output(Vectors h, DeviceVectors d) {
    CUDA_CHECK(cudaMemcpy(h.c, d.c, h.n * sizeof(float), cudaMemcpyDeviceToHost));
}

/** Frees the three vectors. */
static inline void free_device_vectors(DeviceVectors d) {
    CUDA_CHECK(cudaFree(d.a));
    CUDA_CHECK(cudaFree(d.b));
    CUDA_CHECK(cudaFree(d.c));
}
