// Correct: a look before an atomic only saves work, and a returned owner is not copied.
#include "../case.h"

struct Buffer {
    float *v;
    Buffer(int n) : v(uploaded(n)) {
    }
    ~Buffer() {
        OK(cudaFree(v));
    }
};

static Buffer make_buffer(int n) {
    Buffer made(n);
    return made;
}

__global__ void top_of(const float *v, int n, float2 *out) {
    __shared__ int top;
    if (threadIdx.x == 0) top = 0;
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        if (v[i] > top) atomicMax(&top, (int)v[i]);
    __syncthreads();
    if (threadIdx.x == 0) *out = make_float2(top, 0);
}

int main() {
    Buffer buffer = make_buffer(500);
    float *out = on_device(2), got;
    top_of<<<1, 128>>>(buffer.v, 500, (float2 *)out);
    OK(cudaMemcpy(&got, out, sizeof got, D2H));
    return got != 499;
}
