// Two streams read a buffer, and the one that overwrites it waits only for the later reader.
#include "../case.h"

int main() {
    const size_t bytes = 256 * sizeof(float);
    float *first = pinned(256), *second = pinned(256), *d = uploaded(256);
    cudaStream_t a = blocking_stream(), b = blocking_stream();
    OK(cudaMemcpyAsync(first, d, bytes, D2H, a)); // NOTE
    OK(cudaMemcpyAsync(second, d, bytes, D2H, b));
    OK(cudaMemsetAsync(d, 0, bytes, b)); // BUG stream-race
    OK(cudaDeviceSynchronize());
    return differs(first, 256, 1) || differs(second, 256, 1);
}
