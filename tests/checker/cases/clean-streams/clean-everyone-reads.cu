// Correct: two streams and the host read one pinned array at once, and nobody writes it.
#include "../case.h"

int main() {
    float *h = pinned(256), *a = on_device(256), *b = on_device(256);
    OK(cudaMemcpyAsync(a, h, 256 * sizeof(float), H2D, non_blocking_stream()));
    OK(cudaMemcpyAsync(b, h, 256 * sizeof(float), H2D, non_blocking_stream()));
    if (differs(h, 256, 1)) return 1;
    OK(cudaDeviceSynchronize());
    return device_differs(a, 256, 1) || device_differs(b, 256, 1);
}
