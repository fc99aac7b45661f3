#include "kernels.h"

__global__ void number_kernel(int *values) {
    values[threadIdx.x] = (int)threadIdx.x;
}

void number(int *values, int count) {
    number_kernel<<<1, count>>>(values);
}
