// The limits that all current cards share, and how a card's other figures relate to each other.
#include "../conformance.h"

static int attribute(cudaDeviceAttr which) {
    int value = -1;
    MUST(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

static __global__ void nothing(void) {
}

static void ask_properties(void) {
    cudaDeviceProp card;
    SHOW(cudaGetDeviceProperties(&card, 0));
    SHOW_NUMBER(card.warpSize);
    SHOW_NUMBER(card.maxThreadsPerBlock);
    show_ints("card.maxThreadsDim", card.maxThreadsDim, 3);
    show_ints("card.maxGridSize", card.maxGridSize, 3);
    SHOW_NUMBER(card.sharedMemPerBlock);
    SHOW_NUMBER(card.totalConstMem);
    SHOW_NUMBER(card.regsPerBlock);
    SHOW_NUMBER(card.memPitch);
    SHOW_NUMBER(card.canMapHostMemory);
    SHOW_NUMBER(card.unifiedAddressing);
    SHOW_NUMBER(card.concurrentKernels);
    SHOW_NUMBER(card.asyncEngineCount > 0);
    SHOW_NUMBER(card.name[0] != 0);
    SHOW_NUMBER(card.major == attribute(cudaDevAttrComputeCapabilityMajor));
    SHOW_NUMBER(card.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
    SHOW_NUMBER(card.memoryBusWidth == attribute(cudaDevAttrGlobalMemoryBusWidth));
    SHOW_NUMBER(card.l2CacheSize == attribute(cudaDevAttrL2CacheSize));

    size_t free_bytes = 0;
    size_t total_bytes = 0;
    SHOW(cudaMemGetInfo(&free_bytes, &total_bytes));
    SHOW_NUMBER(free_bytes > 0 && free_bytes <= total_bytes);
    SHOW_NUMBER(total_bytes == card.totalGlobalMem);
    SHOW(cudaGetDeviceProperties(&card, 99));
}

static void ask_attributes(void) {
    SHOW_NUMBER(attribute(cudaDevAttrWarpSize));
    SHOW_NUMBER(attribute(cudaDevAttrMaxThreadsPerBlock));
    SHOW_NUMBER(attribute(cudaDevAttrMaxBlockDimX));
    SHOW_NUMBER(attribute(cudaDevAttrMaxBlockDimZ));
    SHOW_NUMBER(attribute(cudaDevAttrMaxGridDimX));
    SHOW_NUMBER(attribute(cudaDevAttrMaxGridDimY));
    SHOW_NUMBER(attribute(cudaDevAttrMaxSharedMemoryPerBlock));
    SHOW_NUMBER(attribute(cudaDevAttrTotalConstantMemory));
    SHOW_NUMBER(attribute(cudaDevAttrClockRate) > 0);
    SHOW_NUMBER(attribute(cudaDevAttrMemoryClockRate) > 0);
    int value = 0;
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
}

void ask_device(void) {
    int count = 0;
    int device = -1;
    SHOW(cudaGetDeviceCount(&count));
    SHOW_NUMBER(count > 0);
    SHOW(cudaSetDevice(0));
    SHOW(cudaGetDevice(&device));
    SHOW_NUMBER(device);
    ask_properties();
    ask_attributes();

    int blocks = 0;
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 256, 0));
    SHOW_NUMBER(blocks * 256 == attribute(cudaDevAttrMaxThreadsPerMultiProcessor));
    SHOW(cudaDeviceReset());
    SHOW(cudaFree(device_zeros(1)));
}
