// Correct: a launch and an allocation are refused, and the program asks and tries smaller ones.
#include "../twice.h"

int main() {
    float *d = uploaded(2048), *huge = NULL;
    if (cudaMalloc(&huge, (size_t)1 << 42) == cudaSuccess) return 1;
    cudaGetLastError();
    int threads = 4096;
    do {
        threads /= 2;
        twice<<<2048 / threads, threads>>>(d, 2048);
    } while (cudaGetLastError() != cudaSuccess);
    return device_differs(d, 2048, 2);
}
