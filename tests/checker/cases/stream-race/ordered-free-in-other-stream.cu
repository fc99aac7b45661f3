// Memory is freed in the stream that allocated it, while another may still be reading it.
#include "../graph.h"

int main() {
    float *d, *h = pinned(64);
    cudaStream_t owner = blocking_stream(), user = blocking_stream();
    OK(cudaMallocAsync(&d, 64 * sizeof(float), owner));
    OK(cudaMemsetAsync(d, 0, 64 * sizeof(float), owner));
    order(owner, user);
    OK(cudaMemcpyAsync(h, d, 64 * sizeof(float), D2H, user)); // NOTE
    OK(cudaFreeAsync(d, owner));                              // BUG stream-race
    OK(cudaDeviceSynchronize());
    return differs(h, 64, 0);
}
// SAYS cudaFreeAsync in stream 1 frees
