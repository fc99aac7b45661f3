// A launch without <<<>>> is checked like any other.
#include "../case.h"

template <int By> __global__ void times(float *v) {
    v[threadIdx.x] *= By; // BUG out-of-bounds
}

int main() {
    float *d = uploaded(20);
    void *arguments[] = {&d};
    OK(cudaLaunchKernel((void *)times<2>, 1, 32, arguments, 0, 0));
    return device_differs(d, 20, 2);
}
