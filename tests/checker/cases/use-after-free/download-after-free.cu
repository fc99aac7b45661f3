// The clean-up comes one line too early.
#include "../twice.h"

int main() {
    float *h = on_heap(256), *d = uploaded(256);
    twice<<<1, 256>>>(d, 256);
    OK(cudaDeviceSynchronize());
    OK(cudaFree(d));                            // NOTE
    cudaMemcpy(h, d, 256 * sizeof(float), D2H); // BUG use-after-free
    return differs(h, 256, 2);
}
