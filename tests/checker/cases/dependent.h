// Shared by the cases about dependent launches.
#pragma once
#include "case.h"

// Launches one block of 256 threads, which may start before the previous kernel has ended.
static inline void launch_early(void (*kernel)(const float *, float *), cudaStream_t stream,
                                const float *in, float *out) {
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {1, 256, 0, stream, &early, 1};
    OK(cudaLaunchKernelEx(&config, kernel, in, out));
}
