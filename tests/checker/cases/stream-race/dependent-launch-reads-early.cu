// The second kernel is a dependent launch, and loads its input before it waits.
// FLAGS -arch=sm_90
// SAYS cudaGridDependencySynchronize
#include "../dependent.h"

__global__ void first(const float *in, float *out) {
    out[threadIdx.x] = 2 * in[threadIdx.x]; // NOTE
}

__global__ void second(const float *in, float *out) {
    float value = in[threadIdx.x]; // BUG stream-race
    cudaGridDependencySynchronize();
    out[threadIdx.x] = 2 * value;
}

int main() {
    float *a = uploaded(256), *b = uploaded(256);
    cudaStream_t s = blocking_stream();
    first<<<1, 256, 0, s>>>(a, b);
    launch_early(second, s, b, a);
    return device_differs(a, 256, 4);
}
