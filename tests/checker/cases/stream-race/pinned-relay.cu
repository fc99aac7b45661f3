// One stream uploads a pinned buffer that another is still downloading into.
#include "../case.h"

int main() {
    const size_t bytes = 256 * sizeof(float);
    float *h = pinned(256), *from = uploaded(256), *to = on_device(256);
    OK(cudaMemcpyAsync(h, from, bytes, D2H, blocking_stream())); // NOTE
    OK(cudaMemcpyAsync(to, h, bytes, H2D, blocking_stream()));   // BUG stream-race
    return device_differs(to, 256, 1);
}
