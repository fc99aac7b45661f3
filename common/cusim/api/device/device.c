/* The one simulated card: its properties and settings. */
#include <stdio.h>

#include "api/calls.h"
#include "api/memory/memory.h"
#include "core/architecture.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "exec/kernel_heap.h"
#include "launch.h"

static size_t limits[] = {[cudaLimitStackSize] = 1024,
                          [cudaLimitPrintfFifoSize] = 1 << 20,
                          [cudaLimitMallocHeapSize] = 8 << 20,
                          [cudaLimitDevRuntimeSyncDepth] = 2,
                          [cudaLimitDevRuntimePendingLaunchCount] = 2048,
                          [cudaLimitMaxL2FetchGranularity] = 64,
                          [cudaLimitPersistingL2CacheSize] = 0};
static unsigned device_flags;
static cudaFuncCache cache_preference;

static cudaError_t answer(int *place, int value) {
    if (!place) return fail(cudaErrorInvalidValue);
    *place = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    return answer(count, 1);
}

cudaError_t cudaGetDevice(int *device) {
    return answer(device, 0);
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wishes) {
    (void)wishes;
    return answer(device, 0);
}

cudaError_t cudaDriverGetVersion(int *version) {
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaSetDevice(int device) {
    return device == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
    ENTER();
    if (!properties) return fail(cudaErrorInvalidValue);
    if (device != 0) return fail(cudaErrorInvalidDevice);
    *properties = (cudaDeviceProp){.name = "cusim", .totalGlobalMem = device_capacity()};
#define SET_FIELD(name, number, field, value) properties->field = (value);
    CUSIM_ATTRIBUTES(SET_FIELD)
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
#define ROW(name, number, field, its_value) {number, its_value},
#define ABSENT_ROW(name, number) {number, 0},
    const int rows[][2] = {CUSIM_ATTRIBUTES(ROW) CUSIM_ABSENT_ATTRIBUTES(ABSENT_ROW)};
    if (device != 0) return fail(cudaErrorInvalidDevice);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (rows[i][0] == (int)attribute) return answer(value, rows[i][1]);
    return fail(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device) {
    if (device != 0) return fail(cudaErrorInvalidDevice);
    if (!text || length <= 0) return fail(cudaErrorInvalidValue);
    snprintf(text, (size_t)length, "0000:00:00.0");
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    if ((unsigned)limit > cudaLimitPersistingL2CacheSize) return fail(cudaErrorInvalidValue);
    limits[limit] = value;
    kernel_heap_bytes = limits[cudaLimitMallocHeapSize];
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
    if (!value || (unsigned)limit > cudaLimitPersistingL2CacheSize)
        return fail(cudaErrorInvalidValue);
    *value = limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    ENTER_OUTSIDE_HOST_FUNCTION();
    cudaDeviceSynchronize();
    free_all_memory();
    destroy_all_streams();
    destroy_all_events();
    return cudaSuccess;
}

// The rest change only how fast a real card runs, or what its profiler sees.

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    if (flags >= 2 * cudaDeviceLmemResizeToMax) return fail(cudaErrorInvalidValue);
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    return answer((int *)flags, (int)(device_flags | cudaDeviceMapHost));
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    if ((unsigned)preference > cudaFuncCachePreferEqual) return fail(cudaErrorInvalidValue);
    cache_preference = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *preference) {
    return answer((int *)preference, (int)cache_preference);
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache preference) {
    if (!kernel) return fail(cudaErrorInvalidDeviceFunction);
    return (unsigned)preference <= cudaFuncCachePreferEqual ? cudaSuccess
                                                            : fail(cudaErrorInvalidValue);
}

// Only Kepler cards could change the width of their banks.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks) {
    return (unsigned)banks <= cudaSharedMemBankSizeEightByte ? cudaSuccess
                                                             : fail(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *banks) {
    return answer((int *)banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaProfilerStart(void) {
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void) {
    return cudaSuccess;
}
