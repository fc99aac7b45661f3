// A graph keeps the pointers that it was captured with, though the buffer has been made anew.
#include "../graph.h"

int main() {
    float *d = on_device(64);
    cudaStream_t s = capturing_stream();
    OK(cudaMemsetAsync(d, 0, 64 * sizeof(float), s)); // BUG use-after-free
    cudaGraphExec_t clear = runnable(captured(s));
    OK(cudaFree(d)); // NOTE
    d = uploaded(128);
    OK(cudaGraphLaunch(clear, s));
    return device_differs(d, 64, 0);
}
