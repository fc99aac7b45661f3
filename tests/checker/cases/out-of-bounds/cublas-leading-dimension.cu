// B is given A's leading dimension.
// SAYS cublasSgemm reads `B`
// FLAGS -lcublas
#include <cublas_v2.h>

#include "../case.h"

int main() {
    float *a = uploaded(8 * 4), *b = uploaded(4 * 2), *c = on_device(8 * 2), one = 1, zero = 0;
    cublasOperation_t n = CUBLAS_OP_N;
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSgemm(blas, n, n, 8, 2, 4, &one, a, 8, b, 8, &zero, c, 8); // BUG out-of-bounds
    OK(cudaDeviceSynchronize());
}
