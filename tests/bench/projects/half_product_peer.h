/** @file
 * The peer of projects 16 and 17.
 */
#ifndef BENCH_HALF_PRODUCT_PEER_H
#define BENCH_HALF_PRODUCT_PEER_H

#if !defined(__CUSIM__) && __has_include(<cublas_v2.h>)
#include <cublas_v2.h>

/** cuBLAS keeps a matrix column after column, so b comes first. It sums in float, as we do. */
static void launch_cublas(const Problem *p) {
    static cublasHandle_t handle;
    const float one = 1, zero = 0;
    int m = (int)p->m, k = (int)p->k, n = (int)p->n;
    if (!handle && (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS ||
                    cublasSetMathMode(handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) !=
                        CUBLAS_STATUS_SUCCESS))
        exit_with_error(EXIT_FAILURE, "cublasCreate failed");
    if (cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, m, k, &one, p->b, CUDA_R_16F, k, p->a,
                     CUDA_R_16F, k, &zero, p->out, CUDA_R_16F, n, CUBLAS_COMPUTE_32F,
                     CUBLAS_GEMM_DEFAULT) != CUBLAS_STATUS_SUCCESS)
        exit_with_error(EXIT_FAILURE, "cublasGemmEx failed");
}
#else
#define launch_cublas NULL
#endif

/** A NULL name ends the list. */
static const Version peers[] = {
    {"cublasGemmEx", launch_cublas},
    {NULL},
};

#endif
