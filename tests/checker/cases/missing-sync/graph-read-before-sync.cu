// The launch of a graph is taken to be finished when it returns.
#include "../graph.h"

int main() {
    float *h = pinned(64), *d = uploaded(64);
    cudaStream_t s = capturing_stream();
    OK(cudaMemcpyAsync(h, d, 64 * sizeof(float), D2H, s)); // NOTE
    OK(cudaGraphLaunch(runnable(captured(s)), s));         // NOTE
    return h[3] != 3;                                      // BUG missing-sync
}
