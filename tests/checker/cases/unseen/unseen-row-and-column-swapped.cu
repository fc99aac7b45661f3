// A square matrix is indexed the wrong way round, which never leaves it.
#include "../case.h"

__global__ void copy(const float *from, float *to) {
    to[threadIdx.y * 8 + threadIdx.x] = from[threadIdx.x * 8 + threadIdx.y];
}

int main() {
    float *to = on_device(64);
    copy<<<1, dim3(8, 8)>>>(uploaded(64), to);
    return device_differs(to, 64, 1);
}
