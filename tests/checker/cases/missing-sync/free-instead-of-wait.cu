// cudaFree happens to wait on today's cards, and is not promised to.
#include "../case.h"

int main() {
    float *h = pinned(256), *d = uploaded(256), *scratch = on_device(256);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, blocking_stream())); // NOTE
    OK(cudaFree(scratch));
    return h[3] != 3; // BUG missing-sync
}
