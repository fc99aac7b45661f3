// The second kernel starts early, and overwrites what the first is still reading.
// FLAGS -arch=sm_90
#include "../dependent.h"

__global__ void first(const float *in, float *out) {
    asm volatile("griddepcontrol.launch_dependents;");
    out[threadIdx.x] = 2 * in[threadIdx.x]; // NOTE
}

__global__ void second(const float *in, float *out) {
    out[threadIdx.x] = 0; // BUG stream-race
    cudaGridDependencySynchronize();
    out[threadIdx.x] += in[threadIdx.x];
}

int main() {
    float *a = uploaded(256), *b = uploaded(256);
    cudaStream_t s = blocking_stream();
    first<<<1, 256, 0, s>>>(a, b);
    launch_early(second, s, b, a);
    return device_differs(a, 256, 2);
}
