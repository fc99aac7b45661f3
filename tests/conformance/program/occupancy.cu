// Occupancy, settings, peers and launches by address. Cards differ in their shared memory, so the
// answers are put in terms of the card's own figures.
#include "../conformance.h"

enum { STATIC_BYTES = 20000 };

static __global__ void nothing(void) {
}

static __global__ void __launch_bounds__(128) reverse(int *v, char add) {
    __shared__ int all[STATIC_BYTES / sizeof(int)];
    all[threadIdx.x] = (int)threadIdx.x + add;
    __syncthreads();
    v[threadIdx.x] = all[blockDim.x - 1 - threadIdx.x];
}

static int resident(const void *kernel, int threads, size_t bytes) {
    int blocks = -1;
    MUST(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, kernel, threads, bytes,
                                                                cudaOccupancyDefault));
    return blocks;
}

static int fitting(const cudaDeviceProp *card, size_t bytes) {
    size_t rounded = (bytes + card->reservedSharedMemPerBlock + 127) / 128 * 128;
    return (int)(card->sharedMemPerMultiprocessor / rounded);
}

static void ask_blocks_that_fit(const cudaDeviceProp *card) {
    const void *plain = (const void *)nothing, *bounded = (const void *)reverse;
    SHOW_NUMBER(resident(plain, 1, 0) == card->maxBlocksPerMultiProcessor);
    SHOW_NUMBER(resident(plain, 200, 0) == card->maxThreadsPerMultiProcessor / 224);
    SHOW_NUMBER(resident(plain, 32, 10000) == fitting(card, 10000));
    SHOW_NUMBER(resident(bounded, 32, 900) == fitting(card, STATIC_BYTES + 900));
    SHOW_NUMBER(resident(plain, 32, 50000));
    SHOW_NUMBER(resident(plain, 1025, 0));

    int grid = 0, block = 0;
    size_t bytes = 0;
    SHOW(cudaOccupancyMaxPotentialBlockSize(&grid, &block, reverse));
    SHOW_NUMBER(block);
    SHOW_NUMBER(grid == card->multiProcessorCount * resident(bounded, block, 0));
    SHOW(cudaOccupancyMaxPotentialBlockSize(&grid, &block, nothing, 0, 300));
    SHOW_NUMBER(block);
    SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, reverse, 1, 64));
    SHOW_NUMBER(bytes);
    SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, nothing, 8, 64));
    SHOW_NUMBER(card->sharedMemPerMultiprocessor / 8 - bytes);
    SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, nothing, 100, 64));
}

static void ask_settings(void) {
    cudaFuncCache cache = cudaFuncCachePreferNone;
    unsigned flags = 0;
    size_t limit = 0;
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleYield));
    SHOW(cudaGetDeviceFlags(&flags));
    SHOW_NUMBER(flags & cudaDeviceScheduleMask);
    SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    SHOW(cudaDeviceGetCacheConfig(&cache));
    SHOW_NUMBER(cache);
    SHOW(cudaDeviceGetLimit(&limit, cudaLimitDevRuntimePendingLaunchCount));
    SHOW_NUMBER(limit);

    cudaStream_t stream = NULL;
    cudaStreamAttrValue no_window = {};
    MUST(cudaStreamCreate(&stream));
    SHOW(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &no_window));
    SHOW(cudaCtxResetPersistingL2Cache());
    int priority = -1;
    SHOW(cudaStreamGetPriority(stream, &priority));
    SHOW_NUMBER(priority);
    MUST(cudaStreamDestroy(stream));
}

static void ask_peers(int *d_values) {
    int can = -1;
    SHOW(cudaDeviceCanAccessPeer(&can, 0, 0));
    SHOW_NUMBER(can);
    SHOW(cudaDeviceCanAccessPeer(&can, 0, 99));
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
    SHOW(cudaDeviceDisablePeerAccess(99));
    SHOW(cudaDeviceGetP2PAttribute(&can, cudaDevP2PAttrAccessSupported, 0, 0));
    SHOW(cudaMemcpyPeer(d_values + 4, 0, d_values, 0, 2 * sizeof(int)));
    SHOW(cudaMemcpyPeer(d_values + 4, 99, d_values, 0, sizeof(int)));
    show_device_ints("after the copy", d_values, 6);
}

void ask_occupancy(void) {
    cudaDeviceProp card;
    MUST(cudaGetDeviceProperties(&card, 0));
    SHOW_NUMBER(card.surfaceAlignment);
    SHOW_NUMBER(card.texturePitchAlignment);
    SHOW_NUMBER(card.globalL1CacheSupported + card.localL1CacheSupported);
    ask_blocks_that_fit(&card);

    int *d_values = device_zeros(6);
    char add = 10;
    void *arguments[] = {(void *)&d_values, &add};
    SHOW(cudaLaunchKernel((const void *)reverse, 1, 4, arguments, 0, 0));
    SHOW(cudaLaunchKernel(reverse, 1, 2000, arguments));
    SHOW(cudaGetLastError());
    SHOW(cudaLaunchKernel(nothing, 1, 1, NULL));
    ask_peers(d_values);
    ask_settings();
    MUST(cudaFree(d_values));
}
