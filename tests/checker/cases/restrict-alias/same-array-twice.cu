// One array is passed for both __restrict__ parameters.
#include "../case.h"

__global__ void add(const float *__restrict__ from, float *__restrict__ to) {
    const float *own = from + threadIdx.x;
    to[threadIdx.x] = 2 * *own; // WARN restrict-alias
}

int main() {
    float *v = uploaded(128);
    add<<<1, 128>>>(v, v);
    return device_differs(v, 128, 2);
}
