// cuBLAS works in a stream that the download does not wait for.
// FLAGS -lcublas
#include <cublas_v2.h>

#include "../case.h"

int main() {
    float *a = uploaded(8 * 4), *b = uploaded(4 * 2), *c = on_device(8 * 2), one = 1, zero = 0;
    cublasOperation_t n = CUBLAS_OP_N;
    cublasHandle_t blas;
    cublasCreate(&blas);
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    cublasSetStream(blas, stream);
    cublasSgemm(blas, n, n, 8, 2, 4, &one, a, 8, b, 4, &zero, c, 8); // NOTE
    OK(cudaMemcpy(&one, c, sizeof one, D2H));                        // BUG stream-race
    OK(cudaDeviceSynchronize());
}
