/* The part of cuBLAS that tutorials use as their reference. */
#ifndef CUSIM_CUBLAS_V2_H
#define CUSIM_CUBLAS_V2_H

#include "cuda_bf16.h"
#include "cuda_runtime.h"

#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VERSION 130000

// clang-format off
#define CUSIM_CUBLAS_STATUSES(X) \
    X(SUCCESS, 0, "success") \
    X(NOT_INITIALIZED, 1, "the library was not initialized") \
    X(ALLOC_FAILED, 3, "the resource allocation failed") \
    X(INVALID_VALUE, 7, "an unsupported value or parameter was passed to the function") \
    X(ARCH_MISMATCH, 8, "the function requires an architectural feature absent from the device") \
    X(MAPPING_ERROR, 11, "an access to GPU memory space failed") \
    X(EXECUTION_FAILED, 13, "the function failed to launch on the GPU") \
    X(INTERNAL_ERROR, 14, "an internal operation failed") \
    X(NOT_SUPPORTED, 15, "the requested functionality is not supported") \
    X(LICENSE_ERROR, 16, "the license check failed")
#define CUSIM_CUBLAS_STATUS(name, number, text) CUBLAS_STATUS_##name = (number),
typedef enum { CUSIM_CUBLAS_STATUSES(CUSIM_CUBLAS_STATUS) } cublasStatus_t;

typedef struct cublasContext *cublasHandle_t;
typedef struct cublasLtContext *cublasLtHandle_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH,
               CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16 } cublasMath_t;
typedef enum { CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_ALGO0, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
               CUBLAS_GEMM_DFALT_TENSOR_OP = 99, CUBLAS_GEMM_ALGO0_TENSOR_OP } cublasGemmAlgo_t;
typedef enum cudaDataType_t { CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_R_32I = 10, CUDA_R_16BF = 14 } cudaDataType,
    cudaDataType_t, cublasDataType_t;
typedef enum { CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC,
               CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32I_PEDANTIC,
               CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77 } cublasComputeType_t;

#ifdef __cplusplus
typedef __half CusimHalf;
extern "C" {
#else
typedef struct { unsigned short bits; } CusimHalf;
#endif
#pragma GCC visibility push(default)

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle);
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void *from, int from_ld, void *to, int to_ld);
cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void *from, int from_ld, void *to, int to_ld);
cublasStatus_t cublasSetVector(int n, int element_bytes, const void *from, int from_step, void *to, int to_step);
cublasStatus_t cublasGetVector(int n, int element_bytes, const void *from, int from_step, void *to, int to_step);

// Each macro gives a function's name and parameters, for a letter such as S and its type.
#define CUSIM_PRODUCT cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k
#define CUSIM_GEMM(X, T) cublas##X##gemm(CUSIM_PRODUCT, const T *alpha, const T *a, int lda, const T *b, int ldb, const T *beta, T c[], int ldc)
#define CUSIM_STRIDED_GEMM(X, T) cublas##X##gemmStridedBatched(CUSIM_PRODUCT, const T *alpha, const T *a, int lda, long long stride_a, \
    const T *b, int ldb, long long stride_b, const T *beta, T c[], int ldc, long long stride_c, int count)
#define CUSIM_GEMV(X, T) cublas##X##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, const T *alpha, const T *a, int lda, \
    const T *x, int x_step, const T *beta, T y[], int y_step)
#define CUSIM_GEAM(X, T) cublas##X##geam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, \
    const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb, T c[], int ldc)
#define CUSIM_AXPY(X, T) cublas##X##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x, int x_step, T y[], int y_step)
#define CUSIM_SCAL(X, T) cublas##X##scal(cublasHandle_t handle, int n, const T *alpha, T x[], int x_step)
#define CUSIM_COPY(X, T) cublas##X##copy(cublasHandle_t handle, int n, const T *x, int x_step, T y[], int y_step)
#define CUSIM_DOT(X, T) cublas##X##dot(cublasHandle_t handle, int n, const T *x, int x_step, const T *y, int y_step, T result[])
#define CUSIM_NRM2(X, T) cublas##X##nrm2(cublasHandle_t handle, int n, const T *x, int x_step, T result[])
#define CUSIM_ROUTINES(X, T) cublasStatus_t CUSIM_GEMM(X, T), CUSIM_STRIDED_GEMM(X, T), CUSIM_GEMV(X, T), CUSIM_GEAM(X, T), \
    CUSIM_AXPY(X, T), CUSIM_SCAL(X, T), CUSIM_COPY(X, T), CUSIM_DOT(X, T), CUSIM_NRM2(X, T);
CUSIM_ROUTINES(S, float)
CUSIM_ROUTINES(D, double)
cublasStatus_t CUSIM_GEMM(H, CusimHalf), CUSIM_STRIDED_GEMM(H, CusimHalf);

// `compute` is a cublasComputeType_t or, in older programs, a cudaDataType.
cublasStatus_t cublasGemmEx(CUSIM_PRODUCT, const void *alpha, const void *a, cudaDataType a_type, int lda, const void *b,
                            cudaDataType b_type, int ldb, const void *beta, void *c, cudaDataType c_type, int ldc, int compute,
                            cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(CUSIM_PRODUCT, const void *alpha, const void *a, cudaDataType a_type, int lda,
                                          long long stride_a, const void *b, cudaDataType b_type, int ldb, long long stride_b,
                                          const void *beta, void *c, cudaDataType c_type, int ldc, long long stride_c, int count,
                                          int compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasSgemmEx(CUSIM_PRODUCT, const float *alpha, const void *a, cudaDataType a_type, int lda, const void *b,
                             cudaDataType b_type, int ldb, const float *beta, void *c, cudaDataType c_type, int ldc);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSgemm_v2 cublasSgemm
// clang-format on

#endif
