#include "kernels.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/calls.h"
#include "core/architecture.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "exec/block.h"
#include "launch.h"

/** A row of the table that compiler/diagnose/kernel_resources.c writes. */
typedef struct {
    const void *key;    /**< A kernel, or the `run` of a launch of it. */
    const void *kernel; /**< NULL where it was inlined and left no function. */
    size_t static_bytes, bound;
} Row;

typedef struct {
    const Row *first, *end;
} Table;

typedef struct {
    const void *kernel;
    size_t bytes;
} OptIn;

extern const Row __start_cusim_kernels[] __attribute__((weak));
extern const Row __stop_cusim_kernels[] __attribute__((weak));

static Table *libraries;
size_t library_count;
static OptIn *opt_ins;
static size_t opt_in_count;

void cusim_add_library(const void *table, const void *table_end, bool has_checks) {
    if (has_checks != checks_are_on) {
        fputs("cusim: error: build a program and its shared libraries alike: all with --fast, or "
              "none\n",
              stderr);
        exit(EXIT_FAILURE);
    }
    lock_runtime();
    APPEND(libraries, library_count, (Table){table, table_end});
    unlock_runtime();
}

static Row row_of(const void *key) {
    const Table own = {__start_cusim_kernels, __stop_cusim_kernels};
    for (size_t i = 0; i <= library_count; i++) {
        Table table = i < library_count ? libraries[i] : own;
        for (const Row *row = table.first; row < table.end; row++)
            if (row->key == key) return *row;
    }
    return (Row){.kernel = key};
}

static OptIn *opt_in_of(const void *kernel) {
    for (size_t i = 0; i < opt_in_count; i++)
        if (opt_ins[i].kernel == kernel) return &opt_ins[i];
    return NULL;
}

KernelLimits limits_of_kernel(const void *kernel) {
    Row row = row_of(kernel);
    const OptIn *opt_in = opt_in_of(row.kernel);
    return (KernelLimits){row.static_bytes,
                          opt_in ? opt_in->bytes : DEFAULT_SHARED_BYTES - row.static_bytes,
                          row.bound ? smaller(row.bound, MAX_THREADS) : MAX_THREADS};
}

KernelLimits limits_of_launch(const CusimLaunch *launch) {
    return limits_of_kernel(launch->kernel ? launch->kernel : (const void *)launch->run);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
    ENTER_DEVICE();
    if (!kernel) return fail(cudaErrorInvalidDeviceFunction);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (value < 0 || (size_t)value + row_of(kernel).static_bytes > shared_bytes_limit())
        return fail(cudaErrorInvalidValue);
    if (!opt_in_of(kernel)) APPEND(opt_ins, opt_in_count, (OptIn){kernel, 0});
    opt_in_of(kernel)->bytes = (size_t)value;
    return cudaSuccess;
}

// Registers, local memory and constants are nvcc's to decide, so they are given as 0.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
    ENTER_DEVICE();
    if (!attributes) return fail(cudaErrorInvalidValue);
    if (!kernel) return fail(cudaErrorInvalidDeviceFunction);
    KernelLimits limits = limits_of_kernel(kernel);
    *attributes = (cudaFuncAttributes){.sharedSizeBytes = limits.static_bytes,
                                       .maxThreadsPerBlock = (int)limits.most_threads,
                                       .ptxVersion = compute_capability(),
                                       .binaryVersion = compute_capability(),
                                       .maxDynamicSharedSizeBytes = (int)limits.max_dynamic_bytes,
                                       .preferredShmemCarveout = -1};
    return cudaSuccess;
}
