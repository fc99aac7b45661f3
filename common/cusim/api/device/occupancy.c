/*
 * How many blocks fit on a multiprocessor, with the threads of compute capability 8.0. Registers
 * set no limit here, since only nvcc knows how many a kernel takes.
 */
#include "api/calls.h"
#include "core/support.h"
#include "exec/block.h"
#include "kernels.h"

enum { SHARED_BYTES_STEP = 128 };

static size_t attribute(cudaDeviceAttr which) {
    int value = 0;
    cudaDeviceGetAttribute(&value, which, 0);
    return (size_t)value;
}

size_t resident_blocks(KernelLimits limits, size_t threads, size_t dynamic_bytes) {
    if (threads > limits.most_threads || dynamic_bytes > limits.max_dynamic_bytes) return 0;
    size_t bytes =
        limits.static_bytes + dynamic_bytes + attribute(cudaDevAttrReservedSharedMemoryPerBlock);
    size_t by_shared =
        attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / round_up(bytes, SHARED_BYTES_STEP);
    size_t by_threads =
        attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / round_up(threads, WARP_SIZE);
    return smaller(smaller(by_shared, by_threads),
                   attribute(cudaDevAttrMaxBlocksPerMultiprocessor));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int block_size,
                                                                   size_t shared_bytes,
                                                                   unsigned flags) {
    ENTER_DEVICE();
    if (!kernel) return fail(cudaErrorInvalidDeviceFunction);
    if (!blocks || block_size <= 0 || flags > cudaOccupancyDisableCachingOverride)
        return fail(cudaErrorInvalidValue);
    *blocks = (int)resident_blocks(limits_of_kernel(kernel), (size_t)block_size, shared_bytes);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int block_size, size_t shared_bytes) {
    ENTER();
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, block_size,
                                                                  shared_bytes, 0);
}

// As in the toolkit's calculator, the bytes that the system reserves for each block are left out.
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *kernel, int blocks,
                                                      int block_size) {
    ENTER();
    int most = 0;
    cudaError_t status =
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&most, kernel, block_size, 0);
    if (status != cudaSuccess) return status;
    if (!bytes || blocks <= 0 || blocks > most) return fail(cudaErrorInvalidValue);
    KernelLimits limits = limits_of_kernel(kernel);
    size_t share = attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / (size_t)blocks;
    *bytes =
        smaller(share - share % SHARED_BYTES_STEP - limits.static_bytes, limits.max_dynamic_bytes);
    return cudaSuccess;
}
