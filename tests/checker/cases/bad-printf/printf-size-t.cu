// A kernel's printf has no %zu, and the arguments after it come out garbled.
// SAYS has no %zu
#include "../case.h"

__global__ void show(const float *v, size_t n) {
    size_t i = threadIdx.x;
    if (i < n) printf("v[%zu] = %f\n", i, v[i]); // BUG bad-printf
}

int main() {
    show<<<1, 4>>>(uploaded(2), 2);
    OK(cudaDeviceSynchronize());
    return 0;
}
