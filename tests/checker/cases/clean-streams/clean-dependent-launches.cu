// A dependent launch may read early what is only read, or what a copy or an awaited kernel wrote.
// FLAGS -arch=sm_90
#include "../dependent.h"

__global__ void add(const float *in, float *sums) {
    cudaTriggerProgrammaticLaunchCompletion();
    float value = in[threadIdx.x];
    asm volatile("griddepcontrol.wait;" ::: "memory");
    sums[threadIdx.x] += value;
}

int main() {
    float *a = uploaded(256), *b = uploaded(256);
    cudaStream_t s = blocking_stream();
    launch_early(add, s, a, b);
    launch_early(add, s, a, b);
    OK(cudaStreamSynchronize(s));
    launch_early(add, s, b, a);
    OK(cudaMemcpyAsync(b, a, 256 * sizeof(float), D2D, s));
    launch_early(add, s, a, b);
    return device_differs(b, 256, 8);
}
