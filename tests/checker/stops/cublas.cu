// Only a part of cuBLAS is simulated.
// SAYS this part of cuBLAS (`cublasStrsv`)
#include <cublas_v2.h>

int main() {
    cublasHandle_t handle;
    cublasCreate(&handle);
    return cublasStrsv(handle);
}
