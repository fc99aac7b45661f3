// Correct: a local array is registered, used by a stream, unregistered and used again.
#include "../twice.h"

int main() {
    alignas(4096) float h[1024];
    float *d = on_device(1024);
    cudaStream_t s = non_blocking_stream();
    OK(cudaHostRegister(ramp(h, 1024), sizeof h, cudaHostRegisterDefault));
    OK(cudaMemcpyAsync(d, h, sizeof h, H2D, s));
    twice<<<4, 256, 0, s>>>(d, 1024);
    OK(cudaMemcpyAsync(h, d, sizeof h, D2H, s));
    OK(cudaStreamSynchronize(s));
    OK(cudaHostUnregister(h));
    return differs(h, 1024, 2);
}
