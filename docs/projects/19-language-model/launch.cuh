// Launching a kernel that may start before the previous one has ended, on Hopper and later cards.
#pragma once
#include "state.h"

struct Shape {
    dim3 grid, block;
};

struct Queue {
    cudaStream_t stream;
    bool overlaps;
};

const Queue DEFAULT_QUEUE = {0, false};

// The same as kernel<<<shape.grid, shape.block, 0, queue.stream>>>(arguments...), or nearly.
template <class Kernel, class... Arguments>
static void launch(Kernel kernel, Shape shape, Queue queue, Arguments... arguments) {
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    unsigned attributes = queue.overlaps ? 1 : 0;
    cudaLaunchConfig_t config = {shape.grid, shape.block, 0, queue.stream, &early, attributes};
    CUDA_CHECK(cudaLaunchKernelEx(&config, kernel, arguments...));
}

// The next kernel may start when every block of this one has called this, or has ended.
static __device__ void let_next_kernel_start(void) {
#if __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
#endif
}

// Returns when the previous kernel has ended, and its stores can be seen.
static __device__ void wait_for_previous_kernel(void) {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
#endif
}
