// The matrix products beside cuBLAS.
#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/14-matmul/main.cu"
#undef main

#if !defined(__CUSIM__) && __has_include(<cublas_v2.h>)
#include <cublas_v2.h>

// A new handle is in CUBLAS_DEFAULT_MATH, which computes in full float and never in TF32.
static void launch_cublas(const Problem *p) {
    static cublasHandle_t handle;
    if (!handle && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        exit_with_error(EXIT_FAILURE, "cublasCreate failed");

    const float one = 1, zero = 0;
    int m = (int)p->m, k = (int)p->k, n = (int)p->n;
    cublasStatus_t status = cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, p->b, n,
                                        p->a, k, &zero, p->out, n); // by columns, so b comes first
    if (status != CUBLAS_STATUS_SUCCESS) exit_with_error(EXIT_FAILURE, "cublasSgemm failed");
}
#else
#define launch_cublas NULL
#endif

static const Version peers[] = {
    {"cublasSgemm", launch_cublas},
    {NULL},
};

static const Heat heats[] = {
    {"project14", {4096, 4096, 4096}, NULL, 0.88, 1.03},
    {"project14-large", {8192, 8192, 8192}, NULL, 0.88, 1.03},
    {"project14-ragged", {4093, 4099, 4091}, NULL, 0, 0},
    {"project14-small", {1024, 1024, 1024}, NULL, 0, 0},
    {NULL},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, project_main, peers, heats);
}
