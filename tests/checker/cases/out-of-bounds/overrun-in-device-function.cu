// The bad access is two calls below the kernel, in a template.
#include "../case.h"

template <typename T> __device__ T element(const T *v, int i) {
    return v[i]; // BUG out-of-bounds
}

__device__ float pair_sum(const float *v, int i) {
    return element(v, i) + element(v, i + 1);
}

__global__ void smooth(const float *v, float *out) {
    out[threadIdx.x] = pair_sum(v, threadIdx.x);
}

int main() {
    float *out = on_device(100);
    smooth<<<1, 100>>>(uploaded(100), out);
    return downloaded(out + 3) != 7;
}
