/* Every routine of cuBLAS is one operation, out = alpha a b + beta c, which runs as a kernel. */
#ifndef CUSIM_CUBLAS_OPERATION_H
#define CUSIM_CUBLAS_OPERATION_H

#include <stdbool.h>

#include "cublas_v2.h"

typedef struct {
    cudaStream_t stream;
    cublasMath_t math_mode;
    cublasPointerMode_t pointer_mode;
} Context;

/** NULL if there is no such handle. The caller holds the runtime's lock. */
Context *find_context(cublasHandle_t handle);

/** A matrix, a vector or a number. The steps count elements. */
typedef struct {
    const char *name; /**< NULL if it is in the host's memory. */
    const void *start;
    cudaDataType type;
    ptrdiff_t row_step, column_step, batch_step;
} Matrix;

/** `a` is m by k and `b` is k by n. If `b` has no name, `a` is m by n and is only scaled. */
typedef struct {
    int m, n, k, batches;
    Matrix a, b, c, out;
    Matrix factors[2]; /**< alpha and beta. One that has no start keeps its value in `values`. */
    double values[2];
    bool takes_root;
} Operation;

/** Queues the operation for the current call. If `out` is the host's, it waits too. */
cublasStatus_t run_operation(const Context *context, Operation operation);

#endif
