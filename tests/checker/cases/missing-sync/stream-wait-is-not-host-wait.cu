// cudaStreamWaitEvent makes a stream wait, not the host.
#include "../case.h"

int main() {
    float *h = pinned(256), *d = uploaded(256);
    cudaStream_t s = blocking_stream();
    cudaEvent_t done = new_event();
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s)); // NOTE
    OK(cudaEventRecord(done, s));
    OK(cudaStreamWaitEvent(0, done, 0));
    return h[3] != 3; // BUG missing-sync
}
