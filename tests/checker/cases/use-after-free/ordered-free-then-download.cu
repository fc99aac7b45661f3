// The download is queued behind the free.
#include "../case.h"

int main() {
    float *d;
    OK(cudaMallocAsync(&d, sizeof(float), 0));
    OK(cudaMemsetAsync(d, 0, sizeof(float)));
    OK(cudaFreeAsync(d, 0)); // NOTE
    float h = 1;
    OK(cudaMemcpy(&h, d, sizeof h, D2H)); // BUG use-after-free
    return h != 0;
}
