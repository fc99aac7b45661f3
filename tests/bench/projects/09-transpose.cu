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

static const Workload workloads[] = {
    {"project09", {16384, 16384}, NULL},        {"project09-shapes", {64, 64}, NULL},
    {"project09-shapes", {512, 512}, NULL},     {"project09-shapes", {1080, 1920}, NULL},
    {"project09-shapes", {1000, 1001}, NULL},   {"project09-shapes", {4096, 4096}, NULL},
    {"project09-shapes", {16381, 16411}, NULL}, {"project09-shapes", {3, 1000000}, NULL},
    {"project09-shapes", {1000000, 3}, NULL},   {"project09-shapes", {64, 262144}, NULL},
    {"project09-shapes", {262144, 64}, NULL},   {NULL},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
