// The loop allocates a buffer for each chunk, and only the last is freed.
#include "../twice.h"

int main() {
    float *h = on_heap(1024), *d = NULL;
    for (int at = 0; at < 1024; at += 256) {
        OK(cudaMalloc(&d, 256 * sizeof(float))); // WARN leak
        OK(cudaMemcpy(d, h + at, 256 * sizeof(float), H2D));
        twice<<<1, 256>>>(d, 256);
        OK(cudaMemcpy(h + at, d, 256 * sizeof(float), D2H));
    }
    OK(cudaFree(d));
    return differs(h, 1024, 2);
}
