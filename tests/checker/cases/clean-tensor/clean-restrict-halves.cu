// Correct: the __restrict__ parameters are two halves of one allocation.
#include "../case.h"

__global__ void add(const float *__restrict__ from, float *__restrict__ to) {
    to[threadIdx.x] += from[threadIdx.x] - 64;
}

int main() {
    float *v = uploaded(128);
    add<<<1, 64>>>(v + 64, v);
    return device_differs(v, 64, 2);
}
