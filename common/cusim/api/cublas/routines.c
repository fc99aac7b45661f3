/* cuBLAS's routines: checking their arguments as it does, and stating each as an operation. */
#include <stdio.h>
#include <string.h>

#include "api/calls.h"
#include "base/text.h"
#include "core/source_lines.h"
#include "operation.h"

/** A matrix as a routine is given it: stored by columns, and perhaps to be transposed. */
typedef struct {
    const char *name;
    const void *start;
    cudaDataType type;
    cublasOperation_t op;
    int ld;
    long long stride;
} Argument;

static Matrix matrix_of(Argument given) {
    return (Matrix){
        given.name,  given.start, given.type, given.op ? given.ld : 1, given.op ? 1 : given.ld,
        given.stride};
}

// A negative step goes through the vector from its end. Either of the matrix's indices may move.
static Matrix vector_of(const char *name, const void *start, cudaDataType type, int n, int step) {
    ptrdiff_t bytes = (type == CUDA_R_64F ? 8 : 4) * (ptrdiff_t)step;
    return (Matrix){name, (const char *)start - (step < 0 ? (n - 1) * bytes : 0), type, step, step,
                    0};
}

static Matrix number_of(const char *name, const void *start, cudaDataType type) {
    return (Matrix){name, start, type, 1, 1, 0};
}

// The status alone does not tell which argument is wrong.
static bool is_at_least(const char *name, int value, int least) {
    if (value >= least) return true;
    CallStack stack = stack_from(current_call.site);
    SourceLine place = line_of(user_site(&stack));
    fprintf(stderr, "%s:%d: note: %s is refused: %s is %d, and must be at least %d\n", place.file,
            place.line, current_call.name, name, value, least);
    return false;
}

static bool fits(const char *name, Argument given, int rows, int columns) {
    int length = given.op ? columns : rows;
    return given.op <= CUBLAS_OP_C && is_at_least("a size", rows < columns ? rows : columns, 0) &&
           is_at_least(name, given.ld, length > 1 ? length : 1);
}

static cublasStatus_t run(cublasHandle_t handle, bool is_valid, Operation operation) {
    AFTER_A_FINDING(return CUBLAS_STATUS_EXECUTION_FAILED);
    const Context *context = find_context(handle);
    if (!context) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!is_valid) return CUBLAS_STATUS_INVALID_VALUE;
    return run_operation(context, operation);
}

// Returns false if one is illegal. cuBLAS's own gemm then prints its number, as Fortran counts
// them.
static bool has_legal_sizes(int m, int n, int k, Argument a, Argument b, Argument c) {
    int illegal = !is_at_least("m", m, 0)   ? 3
                  : !is_at_least("n", n, 0) ? 4
                  : !is_at_least("k", k, 0) ? 5
                  : !fits("lda", a, m, k)   ? 8
                  : !fits("ldb", b, k, n)   ? 10
                  : !fits("ldc", c, m, n)   ? 13
                                            : 0;
    if (illegal && ends_with(current_call.name, "gemm"))
        printf(" ** On entry to %cGEMM  parameter number %d had an illegal value\n",
               current_call.name[strlen("cublas")], illegal);
    return !illegal;
}

// The type of alpha and beta.
static cudaDataType scale_type(int compute) {
    if (compute < CUBLAS_COMPUTE_16F) return compute;
    if (compute < CUBLAS_COMPUTE_32F) return CUDA_R_16F;
    if (compute / 2 == CUBLAS_COMPUTE_64F / 2) return CUDA_R_64F;
    return compute / 2 == CUBLAS_COMPUTE_32I / 2 ? CUDA_R_32I : CUDA_R_32F;
}

static bool has_types(cudaDataType inputs, cudaDataType out, cudaDataType scale) {
    if (scale == CUDA_R_32I) return inputs == CUDA_R_8I && out == CUDA_R_32I;
    if (scale != CUDA_R_32F) return inputs == scale && out == scale;
    return inputs != CUDA_R_64F && inputs != CUDA_R_32I &&
           (out == CUDA_R_32F || (out == inputs && inputs != CUDA_R_8I));
}

cublasStatus_t cublasGemmStridedBatchedEx(CUSIM_PRODUCT, const void *alpha, const void *a,
                                          cudaDataType a_type, int lda, long long stride_a,
                                          const void *b, cudaDataType b_type, int ldb,
                                          long long stride_b, const void *beta, void *c,
                                          cudaDataType c_type, int ldc, long long stride_c,
                                          int count, int compute, cublasGemmAlgo_t algorithm) {
    ENTER();
    (void)algorithm;
    Argument left = {"A", a, a_type, op_a, lda, stride_a},
             right = {"B", b, b_type, op_b, ldb, stride_b};
    Argument out = {"C", c, c_type, CUBLAS_OP_N, ldc, stride_c};
    cudaDataType scale = scale_type(compute);
    if (a_type != b_type || !has_types(a_type, c_type, scale)) return CUBLAS_STATUS_NOT_SUPPORTED;
    return run(
        handle, has_legal_sizes(m, n, k, left, right, out) && count >= 0 && alpha && beta,
        (Operation){m, n, k, count, matrix_of(left), matrix_of(right), matrix_of(out),
                    matrix_of(out),
                    .factors = {number_of("alpha", alpha, scale), number_of("beta", beta, scale)}});
}

cublasStatus_t cublasGemmEx(CUSIM_PRODUCT, const void *alpha, const void *a, cudaDataType a_type,
                            int lda, const void *b, cudaDataType b_type, int ldb, const void *beta,
                            void *c, cudaDataType c_type, int ldc, int compute,
                            cublasGemmAlgo_t algorithm) {
    ENTER();
    return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, 0, b,
                                      b_type, ldb, 0, beta, c, c_type, ldc, 0, 1, compute,
                                      algorithm);
}

cublasStatus_t cublasSgemmEx(CUSIM_PRODUCT, const float *alpha, const void *a, cudaDataType a_type,
                             int lda, const void *b, cudaDataType b_type, int ldb,
                             const float *beta, void *c, cudaDataType c_type, int ldc) {
    ENTER();
    return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c,
                        c_type, ldc, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
}

static cublasStatus_t gemv(cublasHandle_t handle, int m, int n, const void *alpha, Argument a,
                           const void *x, int x_step, const void *beta, void *y, int y_step) {
    int rows = a.op ? n : m, columns = a.op ? m : n;
    Matrix out = vector_of("y", y, a.type, rows, y_step);
    return run(handle, fits("lda", a, rows, columns) && y_step && alpha && beta,
               (Operation){rows, columns > 0, columns, 1, matrix_of(a),
                           vector_of("x", x, a.type, columns, x_step), out, out,
                           .factors = {number_of("alpha", alpha, a.type),
                                       number_of("beta", beta, a.type)}});
}

// The result may be one of the inputs, unless that is transposed.
static cublasStatus_t geam(cublasHandle_t handle, int m, int n, const void *alpha, Argument a,
                           const void *beta, Argument b, Argument c) {
    bool overlaps = (a.start == c.start && (a.op || a.ld != c.ld)) ||
                    (b.start == c.start && (b.op || b.ld != c.ld));
    return run(handle,
               fits("lda", a, m, n) && fits("ldb", b, m, n) && fits("ldc", c, m, n) && !overlaps &&
                   alpha && beta,
               (Operation){m, n, 0, 1, matrix_of(a), .c = matrix_of(b), .out = matrix_of(c),
                           .factors = {number_of("alpha", alpha, a.type),
                                       number_of("beta", beta, a.type)}});
}

// out = alpha x + beta out. Without `alpha`, it is 1.
static cublasStatus_t add_vector(cublasHandle_t handle, int n, const void *alpha, Matrix x,
                                 double beta, Matrix out) {
    return run(handle, true,
               (Operation){n > 0 ? n : 0, 1, 0, 1, x, .c = out, .out = out,
                           .factors = {number_of("alpha", alpha, x.type)}, .values = {1, beta}});
}

static cublasStatus_t dot(cublasHandle_t handle, int n, Matrix x, Matrix y, void *result,
                          bool takes_root) {
    const Context *context = find_context(handle);
    const char *name = context && context->pointer_mode ? "result" : NULL;
    return run(handle, result,
               (Operation){1, 1, n > 0 ? n : 0, 1, x, y, .out = number_of(name, result, x.type),
                           .values = {1, 0}, .takes_root = takes_root});
}

// clang-format off
#define ROUTINE(declaration, result) cublasStatus_t declaration { ENTER(); return result; }
#define PRODUCTS(X, T, type) \
    ROUTINE(CUSIM_GEMM(X, T), cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type, lda, b, type, ldb, beta, c, type, ldc, type, 0)) \
    ROUTINE(CUSIM_STRIDED_GEMM(X, T), cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type, lda, stride_a, b, type, \
                                                                 ldb, stride_b, beta, c, type, ldc, stride_c, count, type, 0))
#define VECTOR(name, type) vector_of(#name, name, type, n, name##_step)
#define ROUTINES(X, T, type) PRODUCTS(X, T, type) \
    ROUTINE(CUSIM_GEMV(X, T), gemv(handle, m, n, alpha, (Argument){"A", a, type, op, lda, 0}, x, x_step, beta, y, y_step)) \
    ROUTINE(CUSIM_GEAM(X, T), geam(handle, m, n, alpha, (Argument){"A", a, type, op_a, lda, 0}, beta, \
                                   (Argument){"B", b, type, op_b, ldb, 0}, (Argument){"C", c, type, CUBLAS_OP_N, ldc, 0})) \
    ROUTINE(CUSIM_AXPY(X, T), add_vector(handle, n, alpha, VECTOR(x, type), 1, VECTOR(y, type))) \
    ROUTINE(CUSIM_SCAL(X, T), add_vector(handle, x_step > 0 ? n : 0, alpha, VECTOR(x, type), 0, VECTOR(x, type))) \
    ROUTINE(CUSIM_COPY(X, T), add_vector(handle, n, NULL, VECTOR(x, type), 0, VECTOR(y, type))) \
    ROUTINE(CUSIM_DOT(X, T), dot(handle, n, VECTOR(x, type), VECTOR(y, type), result, false)) \
    ROUTINE(CUSIM_NRM2(X, T), dot(handle, n, VECTOR(x, type), VECTOR(x, type), result, true))
// clang-format on

ROUTINES(S, float, CUDA_R_32F)
ROUTINES(D, double, CUDA_R_64F)
PRODUCTS(H, CusimHalf, CUDA_R_16F)
