// With an argument, the launch has one thread too many.
#include <cuda_runtime.h>
#include <stdio.h>

#include "kernels.h"

int main(int argc, char **) {
    int *values, last = 0;
    if (cudaMalloc(&values, 8 * sizeof(int))) return 1;
    number(values, 7 + argc);
    if (cudaGetLastError() || cudaMemcpy(&last, values + 7, sizeof last, cudaMemcpyDefault))
        return 1;
    printf("last = %d\n", last);
    return cudaFree(values);
}
