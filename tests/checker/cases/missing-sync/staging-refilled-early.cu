// The host refills the staging buffer while the last upload may still be reading it.
#include "../case.h"

int main() {
    const size_t bytes = 256 * sizeof(float);
    float *h = on_heap(1024), *staging = pinned(256), *d = on_device(1024);
    cudaStream_t s = blocking_stream();
    for (int at = 0; at < 1024; at += 256) {
        memcpy(staging, h + at, bytes);                      // BUG missing-sync
        OK(cudaMemcpyAsync(d + at, staging, bytes, H2D, s)); // NOTE
    }
    return device_differs(d, 1024, 1);
}
