// A beta of 1 adds to a result that has no values.
// FLAGS -lcublas
#include <cublas_v2.h>

#include "../case.h"

int main() {
    float *a = uploaded(8 * 4), *b = uploaded(4 * 2), *c = on_device(8 * 2), one = 1, zero = 0;
    cublasOperation_t n = CUBLAS_OP_N;
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSgemm(blas, n, n, 8, 2, 4, &one, a, 8, b, 4, &one, c, 8); // BUG uninitialized-read
    OK(cudaDeviceSynchronize());
}
