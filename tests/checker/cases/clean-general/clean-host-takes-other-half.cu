// Correct: the host works on one half of a mapped array while a kernel has the other.
#include "../twice.h"

int main() {
    float *h, *view;
    OK(cudaSetDeviceFlags(cudaDeviceMapHost));
    OK(cudaHostAlloc((void **)&h, 510 * sizeof(float), cudaHostAllocMapped));
    OK(cudaHostGetDevicePointer((void **)&view, ramp(h, 510), 0));
    twice<<<1, 256>>>(view, 255);
    for (int i = 255; i < 510; i++)
        h[i] *= 2;
    OK(cudaDeviceSynchronize());
    return differs(h, 510, 2);
}
