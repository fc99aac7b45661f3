// Correct: four OpenMP threads each drive a stream of their own.
// FLAGS -Xcompiler -fopenmp
#include "../twice.h"

int main() {
    float *h = pinned(1024), *d = on_device(1024);
#pragma omp parallel for num_threads(4)
    for (int at = 0; at < 1024; at += 256) {
        cudaStream_t s = non_blocking_stream();
        OK(cudaMemcpyAsync(d + at, h + at, 256 * sizeof(float), H2D, s));
        twice<<<1, 256, 0, s>>>(d + at, 256);
        OK(cudaMemcpyAsync(h + at, d + at, 256 * sizeof(float), D2H, s));
        OK(cudaStreamSynchronize(s));
    }
    return differs(h, 1024, 2);
}
