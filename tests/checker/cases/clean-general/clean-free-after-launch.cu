// Correct: an input is freed right after its launch, since cudaFree does not pull it from the
// kernel.
#include "../case.h"

__global__ void copy(const float *from, float *to) {
    to[threadIdx.x] = from[threadIdx.x];
}

int main() {
    float *from = uploaded(256), *to = on_device(256);
    copy<<<1, 256>>>(from, to);
    OK(cudaFree(from));
    return device_differs(to, 256, 1);
}
