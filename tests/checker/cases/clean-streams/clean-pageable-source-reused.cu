// Correct, if slow: an async upload has taken its data from pageable memory when it returns.
#include "../case.h"

int main() {
    float *d = on_device(1024), chunk[256];
    cudaStream_t s = blocking_stream();
    for (int at = 0; at < 1024; at += 256) {
        for (int i = 0; i < 256; i++)
            chunk[i] = at + i;
        OK(cudaMemcpyAsync(d + at, chunk, sizeof chunk, H2D, s));
    }
    return device_differs(d, 1024, 1);
}
