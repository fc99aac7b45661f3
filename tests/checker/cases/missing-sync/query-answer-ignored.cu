// The host asks whether the stream has finished, and carries on whatever the answer.
#include "../case.h"

int main() {
    float *h = pinned(256), *d = uploaded(256);
    cudaStream_t s = blocking_stream();
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s)); // NOTE
    cudaStreamQuery(s);
    return h[3] != 3; // BUG missing-sync
}
