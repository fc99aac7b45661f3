// The host calls what is only for the device, and launches what is no kernel.
// SAYS the host function `main` calls `doubled`, which is a __device__ function
// SAYS the kernel `origin` returns a value
// SAYS calls the kernel `twice` without <<<>>>
// SAYS `forgotten` is launched with <<<>>>, but it is not a kernel
#include <cuda_fp16.h>

__device__ float doubled(float x) {
    return 2 * x;
}

struct Point {
    float x;
    __device__ float length() const {
        return fabsf(x);
    }
};

template <class T> __global__ void twice(T *v) {
    v[threadIdx.x] = doubled(v[threadIdx.x]);
}

// clang-format off
__global__ int answer() { return 42; } // REFUSED
__global__ Point origin() { return {0}; } // REFUSED
// clang-format on

void forgotten(int *count) {
    atomicAdd(count, 1); // REFUSED
    __syncthreads();     // REFUSED
}

void only_waits() {
    __syncthreads(); // REFUSED
}

int main() {
    float *d = NULL, sum = 0;
    sum += doubled(1);                   // REFUSED
    sum += Point{1}.length();            // REFUSED
    sum += (float)hexp(__float2half(1)); // REFUSED
    twice(d);                            // REFUSED
    forgotten<<<1, 1>>>(NULL);           // REFUSED
    doubled<<<1, 1>>>(1);                // REFUSED
    twice<<<1, 1>>>(d);
    auto inner = [&] {
        sum += doubled(2); // REFUSED
    };
    inner();
    return sum > 0;
}
