// A terabyte cannot be allocated, and nobody looks at the result.
#include "../case.h"

int main() {
    float *d = NULL;
    cudaMalloc(&d, (size_t)1 << 40); // WARN unchecked-call
    printf("ready\n");
    cudaFree(d);
    return 0;
}
