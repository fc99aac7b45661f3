// The events are in the default stream, and the kernel is in a non-blocking one.
#include "../case.h"

__global__ void twice(float *v) {
    v[threadIdx.x] *= 2;
}

int main() {
    float *d = uploaded(256), ms;
    cudaStream_t s;
    cudaEvent_t start, stop;
    OK(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&stop));
    OK(cudaEventRecord(start));
    twice<<<1, 256, 0, s>>>(d); // NOTE
    OK(cudaEventRecord(stop));
    OK(cudaEventSynchronize(stop));
    OK(cudaEventElapsedTime(&ms, start, stop)); // WARN untimed-work
    OK(cudaStreamSynchronize(s));
    return device_differs(d, 256, 2);
}
