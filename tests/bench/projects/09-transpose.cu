// The transposes beside cuBLAS and a copy.
#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/09-transpose/main.cu"
#undef main

#if !defined(__CUSIM__) && __has_include(<cublas_v2.h>)
#include <cublas_v2.h>

// cuBLAS keeps a matrix column after column, so to it `out` is rows x cols. With a beta of 0 the
// second matrix is not read.
static void launch_cublas(const Problem *p) {
    static cublasHandle_t handle;
    const float one = 1, zero = 0;
    int rows = (int)p->rows, cols = (int)p->cols;
    if ((!handle && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) ||
        cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, p->in, cols, &zero, p->out,
                    rows, p->out, rows) != CUBLAS_STATUS_SUCCESS)
        exit_with_error(EXIT_FAILURE, "cublasSgeam failed");
}
#else
#define launch_cublas NULL
#endif

static const Version peers[] = {
    {"cublasSgeam", launch_cublas},
    {"a copy", launch_copy},
    {NULL},
};

static const Heat heats[] = {
    {"project09", {16384, 16384}, NULL, 0.98, 1.03},
    {"project09-ragged", {16381, 16411}, NULL, 0, 0},
    {NULL},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, project_main, peers, heats);
}
