// Correct: an event orders two non-blocking streams.
#include "../case.h"

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2;
}

int main() {
    float *h = pinned(1000), *d = on_device(1000);
    cudaStream_t up, work;
    cudaEvent_t arrived;
    OK(cudaStreamCreateWithFlags(&up, cudaStreamNonBlocking));
    OK(cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking));
    OK(cudaEventCreate(&arrived));
    OK(cudaMemcpyAsync(d, h, 1000 * sizeof(float), H2D, up));
    OK(cudaEventRecord(arrived, up));
    OK(cudaStreamWaitEvent(work, arrived, 0));
    twice<<<4, 256, 0, work>>>(d, 1000);
    OK(cudaMemcpyAsync(h, d, 1000 * sizeof(float), D2H, work));
    OK(cudaStreamSynchronize(work));
    return differs(h, 1000, 2);
}
