/* cuBLAS's handles and their settings, and its copies. The math mode changes nothing. */
#include "api/handles.h"

#include <stdlib.h>

#include "operation.h"

static Handles contexts = {.first = 0xb1a500000000};

Context *find_context(cublasHandle_t handle) {
    return find_handle(&contexts, handle);
}

cublasStatus_t cublasCreate(cublasHandle_t *handle) {
    ENTER();
    if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
    *handle = new_handle(&contexts, allocate_zeroed(1, sizeof(Context)));
    return CUBLAS_STATUS_SUCCESS;
}

// Defines a function that does something with its handle's `context`.
#define WITH_CONTEXT(declaration, ...)                                                             \
    cublasStatus_t declaration {                                                                   \
        ENTER();                                                                                   \
        Context *context = find_context(handle);                                                   \
        if (!context) return CUBLAS_STATUS_NOT_INITIALIZED;                                        \
        __VA_ARGS__;                                                                               \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }

// clang-format off
WITH_CONTEXT(cublasDestroy(cublasHandle_t handle), cudaDeviceSynchronize(), drop_handle(&contexts, handle), free(context))
WITH_CONTEXT(cublasGetVersion(cublasHandle_t handle, int *version), *version = CUBLAS_VERSION)
WITH_CONTEXT(cublasSetStream(cublasHandle_t handle, cudaStream_t stream), context->stream = stream)
WITH_CONTEXT(cublasGetStream(cublasHandle_t handle, cudaStream_t *stream), *stream = context->stream)
WITH_CONTEXT(cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode), context->math_mode = mode)
WITH_CONTEXT(cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode), *mode = context->math_mode)
WITH_CONTEXT(cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode), context->pointer_mode = mode)
WITH_CONTEXT(cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode), *mode = context->pointer_mode)
WITH_CONTEXT(cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes), (void)workspace, (void)bytes)
// clang-format on

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    return cublasCreate((cublasHandle_t *)handle);
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return cublasDestroy((cublasHandle_t)handle);
}

#define NAME_CASE(name, number, text)                                                              \
    case number:                                                                                   \
        return "CUBLAS_STATUS_" #name;
#define TEXT_CASE(name, number, text)                                                              \
    case number:                                                                                   \
        return text;

const char *cublasGetStatusName(cublasStatus_t status) {
    switch (status) { CUSIM_CUBLAS_STATUSES(NAME_CASE) }
    return "<unknown>";
}

const char *cublasGetStatusString(cublasStatus_t status) {
    switch (status) { CUSIM_CUBLAS_STATUSES(TEXT_CASE) }
    return "<unknown>";
}

static cublasStatus_t copy_matrix(int rows, int columns, size_t each, const void *from, int from_ld,
                                  void *to, int to_ld, cudaMemcpyKind kind) {
    if (rows < 0 || columns < 0 || (int)each <= 0 || from_ld <= 0 || to_ld <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    return cudaMemcpy2D(to, to_ld * each, from, from_ld * each, rows * each, columns, kind)
               ? CUBLAS_STATUS_MAPPING_ERROR
               : CUBLAS_STATUS_SUCCESS;
}

#define COPIES(verb, kind)                                                                         \
    cublasStatus_t cublas##verb##Matrix(int rows, int columns, int element_bytes,                  \
                                        const void *from, int from_ld, void *to, int to_ld) {      \
        ENTER();                                                                                   \
        return copy_matrix(rows, columns, element_bytes, from, from_ld, to, to_ld, kind);          \
    }                                                                                              \
    cublasStatus_t cublas##verb##Vector(int n, int element_bytes, const void *from, int from_step, \
                                        void *to, int to_step) {                                   \
        ENTER();                                                                                   \
        return n > 0 && from_step == 1 && to_step == 1                                             \
                   ? copy_matrix(n, 1, element_bytes, from, n, to, n, kind)                        \
                   : copy_matrix(1, n, element_bytes, from, from_step, to, to_step, kind);         \
    }
COPIES(Set, cudaMemcpyHostToDevice)
COPIES(Get, cudaMemcpyDeviceToHost)
