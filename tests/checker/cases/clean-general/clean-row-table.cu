// Correct: a kernel follows pointers that it reads from device memory, and is launched by pointer.
#include "../case.h"

__global__ void twice(float **rows) {
    rows[blockIdx.x][threadIdx.x] *= 2;
}

int main() {
    float *rows[2] = {uploaded(32), uploaded(32)}, **d_rows;
    OK(cudaMalloc(&d_rows, sizeof rows));
    OK(cudaMemcpy(d_rows, rows, sizeof rows, H2D));
    void (*kernels[])(float **) = {twice, twice};
    for (int k = 0; k < 2;)
        kernels[k++]<<<2, 32>>>(d_rows);
    return device_differs(rows[0], 32, 4) || device_differs(rows[1], 32, 4);
}
