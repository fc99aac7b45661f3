/* What a program can ask about the simulated card. */
#ifndef CUSIM_DEVICE_H
#define CUSIM_DEVICE_H

#include <stddef.h>

// Each row is an attribute, its number, the field of cudaDeviceProp that holds it, and its value.
// The limits are those of real cards. Clocks, bus and cache describe no hardware.
// clang-format off
#define CUSIM_ATTRIBUTES(X) \
    X(MaxThreadsPerBlock, 1, maxThreadsPerBlock, 1024) \
    X(MaxBlockDimX, 2, maxThreadsDim[0], 1024) \
    X(MaxBlockDimY, 3, maxThreadsDim[1], 1024) \
    X(MaxBlockDimZ, 4, maxThreadsDim[2], 64) \
    X(MaxGridDimX, 5, maxGridSize[0], 2147483647) \
    X(MaxGridDimY, 6, maxGridSize[1], 65535) \
    X(MaxGridDimZ, 7, maxGridSize[2], 65535) \
    X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock, 49152) \
    X(TotalConstantMemory, 9, totalConstMem, 65536) \
    X(WarpSize, 10, warpSize, 32) \
    X(MaxPitch, 11, memPitch, 2147483647) \
    X(MaxRegistersPerBlock, 12, regsPerBlock, 65536) \
    X(ClockRate, 13, clockRate, 1000000) \
    X(TextureAlignment, 14, textureAlignment, 512) \
    X(GpuOverlap, 15, deviceOverlap, 1) \
    X(MultiProcessorCount, 16, multiProcessorCount, MULTIPROCESSORS) \
    X(KernelExecTimeout, 17, kernelExecTimeoutEnabled, 0) \
    X(Integrated, 18, integrated, 0) \
    X(CanMapHostMemory, 19, canMapHostMemory, 1) \
    X(ComputeMode, 20, computeMode, 0) \
    X(SurfaceAlignment, 30, surfaceAlignment, 512) \
    X(ConcurrentKernels, 31, concurrentKernels, 1) \
    X(EccEnabled, 32, ECCEnabled, 0) \
    X(PciBusId, 33, pciBusID, 0) \
    X(PciDeviceId, 34, pciDeviceID, 0) \
    X(TccDriver, 35, tccDriver, 0) \
    X(MemoryClockRate, 36, memoryClockRate, 1000000) \
    X(GlobalMemoryBusWidth, 37, memoryBusWidth, 64) \
    X(L2CacheSize, 38, l2CacheSize, 4194304) \
    X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor, 2048) \
    X(AsyncEngineCount, 40, asyncEngineCount, 2) \
    X(UnifiedAddressing, 41, unifiedAddressing, 1) \
    X(PciDomainId, 50, pciDomainID, 0) \
    X(TexturePitchAlignment, 51, texturePitchAlignment, 32) \
    X(ComputeCapabilityMajor, 75, major, compute_capability() / 10) \
    X(ComputeCapabilityMinor, 76, minor, compute_capability() % 10) \
    X(StreamPrioritiesSupported, 78, streamPrioritiesSupported, 0) \
    X(GlobalL1CacheSupported, 79, globalL1CacheSupported, 1) \
    X(LocalL1CacheSupported, 80, localL1CacheSupported, 1) \
    X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor, (int)shared_bytes_limit() + 1024) \
    X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor, 65536) \
    X(ManagedMemory, 83, managedMemory, 1) \
    X(IsMultiGpuBoard, 84, isMultiGpuBoard, 0) \
    X(MultiGpuBoardGroupID, 85, multiGpuBoardGroupID, 0) \
    X(HostNativeAtomicSupported, 86, hostNativeAtomicSupported, 0) \
    X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio, 2) \
    X(PageableMemoryAccess, 88, pageableMemoryAccess, 0) \
    X(ConcurrentManagedAccess, 89, concurrentManagedAccess, 1) \
    X(ComputePreemptionSupported, 90, computePreemptionSupported, 1) \
    X(CanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem, 1) \
    X(CooperativeLaunch, 95, cooperativeLaunch, 1) \
    X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin, (int)shared_bytes_limit()) \
    X(HostRegisterSupported, 99, hostRegisterSupported, 1) \
    X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor, 32) \
    X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock, 1024) \
    X(HostRegisterReadOnlySupported, 113, hostRegisterReadOnlySupported, 1) \
    X(MemoryPoolsSupported, 115, memoryPoolsSupported, 1) \
    X(NumaId, 131, deviceNumaId, -1) \
    X(HostNumaId, 134, hostNumaId, -1)

// These are about what is not simulated. Each is 0, and so is its field.
#define CUSIM_ABSENT_ATTRIBUTES(X) \
    X(MaxTexture1DWidth, 21) X(MaxTexture2DWidth, 22) X(MaxTexture2DHeight, 23) \
    X(MaxTexture3DWidth, 24) X(MaxTexture3DHeight, 25) X(MaxTexture3DDepth, 26) \
    X(MaxTexture2DLayeredWidth, 27) X(MaxTexture2DLayeredHeight, 28) \
    X(MaxTexture2DLayeredLayers, 29) X(MaxTexture1DLayeredWidth, 42) \
    X(MaxTexture1DLayeredLayers, 43) X(MaxTexture2DGatherWidth, 45) \
    X(MaxTexture2DGatherHeight, 46) X(MaxTexture3DWidthAlt, 47) X(MaxTexture3DHeightAlt, 48) \
    X(MaxTexture3DDepthAlt, 49) X(MaxTextureCubemapWidth, 52) X(MaxTextureCubemapLayeredWidth, 53) \
    X(MaxTextureCubemapLayeredLayers, 54) X(MaxSurface1DWidth, 55) X(MaxSurface2DWidth, 56) \
    X(MaxSurface2DHeight, 57) X(MaxSurface3DWidth, 58) X(MaxSurface3DHeight, 59) \
    X(MaxSurface3DDepth, 60) X(MaxSurface1DLayeredWidth, 61) X(MaxSurface1DLayeredLayers, 62) \
    X(MaxSurface2DLayeredWidth, 63) X(MaxSurface2DLayeredHeight, 64) \
    X(MaxSurface2DLayeredLayers, 65) X(MaxSurfaceCubemapWidth, 66) \
    X(MaxSurfaceCubemapLayeredWidth, 67) X(MaxSurfaceCubemapLayeredLayers, 68) \
    X(MaxTexture1DLinearWidth, 69) X(MaxTexture2DLinearWidth, 70) X(MaxTexture2DLinearHeight, 71) \
    X(MaxTexture2DLinearPitch, 72) X(MaxTexture2DMipmappedWidth, 73) \
    X(MaxTexture2DMipmappedHeight, 74) X(MaxTexture1DMipmappedWidth, 77) \
    X(CooperativeMultiDeviceLaunch, 96) X(CanFlushRemoteWrites, 98) \
    X(PageableMemoryAccessUsesHostPageTables, 100) X(DirectManagedMemAccessFromHost, 101) \
    X(MaxPersistingL2CacheSize, 108) X(MaxAccessPolicyWindowSize, 109) \
    X(SparseCudaArraySupported, 112) X(TimelineSemaphoreInteropSupported, 114) \
    X(GPUDirectRDMASupported, 116) X(GPUDirectRDMAFlushWritesOptions, 117) \
    X(GPUDirectRDMAWritesOrdering, 118) X(MemoryPoolSupportedHandleTypes, 119) \
    X(ClusterLaunch, 120) X(DeferredMappingCudaArraySupported, 121) X(IpcEventSupport, 125) \
    X(MemSyncDomainCount, 126) X(NumaConfig, 130) X(MpsEnabled, 133) X(D3D12CigSupported, 135) \
    X(VulkanCigSupported, 138) X(GpuPciDeviceId, 139) X(GpuPciSubsystemId, 140) \
    X(HostNumaMemoryPoolsSupported, 142) X(HostNumaMultinodeIpcSupported, 143) \
    X(HostMemoryPoolsSupported, 144) X(OnlyPartialHostNativeAtomicSupported, 147)
// clang-format on

#define CUSIM_ATTRIBUTE_NUMBER(name, number, field, value) cudaDevAttr##name = (number),
#define CUSIM_ABSENT_NUMBER(name, number) cudaDevAttr##name = (number),
typedef enum cudaDeviceAttr {
    CUSIM_ATTRIBUTES(CUSIM_ATTRIBUTE_NUMBER) CUSIM_ABSENT_ATTRIBUTES(CUSIM_ABSENT_NUMBER)
} cudaDeviceAttr;

typedef struct CUuuid_st {
    char bytes[16];
} cudaUUID_t;

// This keeps the fields that CUDA 13 dropped, such as clockRate, so that older programs build.
typedef struct cudaDeviceProp {
    char name[256];
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize;
    int deviceOverlap, asyncEngineCount, concurrentKernels, streamPrioritiesSupported;
    int canMapHostMemory, hostRegisterSupported, unifiedAddressing;
    int managedMemory, concurrentManagedAccess, pageableMemoryAccess;
    int kernelExecTimeoutEnabled, integrated, computeMode, ECCEnabled, tccDriver;
    int pciBusID, pciDeviceID, pciDomainID, isMultiGpuBoard, cooperativeLaunch;
    size_t surfaceAlignment, texturePitchAlignment, reservedSharedMemPerBlock;
    int globalL1CacheSupported, localL1CacheSupported, singleToDoublePrecisionPerfRatio;
    int computePreemptionSupported, canUseHostPointerForRegisteredMem, hostNativeAtomicSupported;
    int hostRegisterReadOnlySupported, memoryPoolsSupported;
    int multiGpuBoardGroupID, deviceNumaId, hostNumaId;
    // The rest are 0.
    cudaUUID_t uuid;
    char luid[8];
    unsigned luidDeviceNodeMask, gpuPciDeviceID, gpuPciSubsystemID;
    int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear, maxTexture1DLayered[2];
    int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2];
    int maxTexture2DLayered[3], maxTexture3D[3], maxTexture3DAlt[3];
    int maxTextureCubemap, maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurfaceCubemap;
    int maxSurface1DLayered[2], maxSurface2DLayered[3], maxSurfaceCubemapLayered[2];
    int cooperativeMultiDeviceLaunch, clusterLaunch, unifiedFunctionPointers;
    int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost;
    int persistingL2CacheMaxSize, accessPolicyMaxWindowSize, deviceNumaConfig, mpsEnabled;
    int sparseCudaArraySupported, deferredMappingCudaArraySupported;
    int timelineSemaphoreInteropSupported, ipcEventSupported, hostNumaMultinodeIpcSupported;
    int gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering;
    unsigned gpuDirectRDMAFlushWritesOptions, memoryPoolSupportedHandleTypes;
} cudaDeviceProp;

#endif
