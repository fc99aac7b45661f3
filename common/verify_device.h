/**
 * @file
 * Comparing an output that is still in device memory with the CPU's answer.
 */
#pragma once

#include "device.h"
#include "verify.h"

/** Returns whether `d.c` is the sum. It also returns false if no pinned memory is available. */
static inline bool device_holds_sum(Vectors h, DeviceVectors d) {
    size_t window = min_size(8 * MEGA, divide_rounding_up(h.n, 32)); // fits in the budget's margin
    float *values = NULL;
    if (cudaMallocHost((void **)&values, window * sizeof(float)) != cudaSuccess) {
        cudaGetLastError(); // clears the error, so the next launch does not report it
        return false;
    }
    bool is_right = true;
    for (size_t start = 0; is_right && start < h.n; start += window) {
        size_t count = min_size(window, h.n - start);
        CUDA_CHECK(cudaMemcpy(values, d.c + start, count * sizeof(float), cudaMemcpyDeviceToHost));
        is_right = are_sums(values, count, h.seed, start);
    }
    CUDA_CHECK(cudaFreeHost(values));
    return is_right;
}

/**
 * Like require_sum(), for the first `h.n` elements of `d.c`. An `h.c` that was all NaN stays so.
 *
 * The elements are downloaded through a small pinned buffer, which is quicker than into `h.c`.
 */
static inline void require_sum_on_device(Vectors h, DeviceVectors d, const char *variant) {
    if (device_holds_sum(h, d)) return;
    download_output(h, d); // the diagnosis needs the whole output
    require_sum(h, variant);
    poison_output(h);
}
