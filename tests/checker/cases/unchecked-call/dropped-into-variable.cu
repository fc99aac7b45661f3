// Every result is put in a variable, which nothing reads.
#include "../case.h"

int main() {
    float *d = NULL;
    cudaError_t error = cudaSetDevice(0);
    error = cudaMalloc(&d, (size_t)1 << 40); // WARN unchecked-call
    error = cudaFree(d);
    return 0;
}
