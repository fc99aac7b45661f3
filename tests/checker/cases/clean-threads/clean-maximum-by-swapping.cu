// Correct: a float maximum built on atomicCAS starts from a plain read, which the loop then checks.
#include "../case.h"

__device__ void atomic_max(float *address, float value) {
    int *bits = (int *)address;
    int seen = *bits, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (seen != assumed);
}

__global__ void largest(const float *v, float *result) {
    atomic_max(result, v[blockIdx.x * blockDim.x + threadIdx.x]);
}

int main() {
    float *result = uploaded(1);
    largest<<<4, 64>>>(uploaded(256), result);
    return downloaded(result) != 255;
}
