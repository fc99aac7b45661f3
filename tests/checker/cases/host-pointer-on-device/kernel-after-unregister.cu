// Mapped memory is used after it has become ordinary memory again.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG host-pointer-on-device or use-after-free
}

int main() {
    float *h = on_heap(1024), *view;
    OK(cudaHostRegister(h, 1024 * sizeof(float), cudaHostRegisterMapped));
    OK(cudaHostGetDevicePointer((void **)&view, h, 0));
    OK(cudaHostUnregister(h));
    twice<<<4, 256>>>(view, 1024);
    OK(cudaDeviceSynchronize());
    return differs(h, 1024, 2);
}
