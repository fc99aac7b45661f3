// Registering an array makes its uploads truly asynchronous, so it may not be changed at once.
#include "../case.h"

int main() {
    float *h = on_heap(1024), *d = on_device(1024);
    OK(cudaHostRegister(h, 1024 * sizeof(float), cudaHostRegisterDefault));
    OK(cudaMemcpyAsync(d, h, 1024 * sizeof(float), H2D, blocking_stream())); // NOTE
    h[1000] = 0;                                                             // BUG missing-sync
    return device_differs(d, 1024, 1);
}
