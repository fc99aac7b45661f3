// Memory that is allocated in a stream, and the pools that it comes from.
#include "../conformance.h"

#include <stdint.h>
#include <string.h>

static uint64_t figure(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
    uint64_t value = 0;
    MUST(cudaMemPoolGetAttribute(pool, attribute, &value));
    return value;
}

static void ask_own_pool(cudaMemPool_t usual) {
    cudaMemPool_t pool, current;
    cudaMemPoolProps properties;
    memset(&properties, 0, sizeof properties);
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    void *d_bytes = NULL;
    SHOW(cudaMemPoolCreate(&pool, &properties));
    SHOW(cudaMallocFromPoolAsync(&d_bytes, 4096, pool, 0));
    SHOW_NUMBER(figure(pool, cudaMemPoolAttrUsedMemCurrent));
    MUST(cudaDeviceSynchronize());
    SHOW(cudaFree(d_bytes));
    SHOW(cudaDeviceSetMemPool(0, pool));
    SHOW(cudaDeviceGetMemPool(&current, 0));
    SHOW_NUMBER(current == pool);
    SHOW(cudaMemPoolDestroy(pool));
    MUST(cudaDeviceGetMemPool(&current, 0));
    SHOW_NUMBER(current == usual);
    SHOW(cudaMemPoolDestroy(usual));
}

void ask_pools(void) {
    cudaMemPool_t pool;
    uint64_t threshold = UINT64_MAX;
    int *d_values = NULL;
    SHOW(cudaDeviceGetDefaultMemPool(&pool, 0));
    SHOW_NUMBER(figure(pool, cudaMemPoolAttrReleaseThreshold));
    SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &threshold));
    SHOW(cudaMallocAsync(&d_values, 1 << 20, 0));
    MUST(cudaMemsetAsync(d_values, 1, 1 << 20, 0));
    show_device_ints("allocated in a stream", d_values, 2);
    SHOW(cudaFreeAsync(d_values, 0));
    SHOW(cudaFreeAsync(NULL, 0));
    MUST(cudaDeviceSynchronize());
    SHOW_NUMBER(figure(pool, cudaMemPoolAttrUsedMemCurrent));
    SHOW_NUMBER(figure(pool, cudaMemPoolAttrUsedMemHigh));
    SHOW_NUMBER(figure(pool, cudaMemPoolAttrReservedMemCurrent) > 0);
    SHOW(cudaMemPoolTrimTo(pool, 0));
    SHOW_NUMBER(figure(pool, cudaMemPoolAttrReservedMemCurrent));
    SHOW(cudaMallocAsync(&d_values, (size_t)1 << 50, 0));
    show_status("cudaFreeAsync of cudaMalloc's", cudaFreeAsync(device_zeros(1), 0));
    ask_own_pool(pool);
}
