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

static const Workload workloads[] = {
    {"project14", {4096, 4096, 4096}, NULL},        {"project14-large", {8192, 8192, 8192}, NULL},
    {"project14-shapes", {128, 128, 128}, NULL},    {"project14-shapes", {320, 320, 320}, NULL},
    {"project14-shapes", {512, 512, 512}, NULL},    {"project14-shapes", {1024, 1024, 1024}, NULL},
    {"project14-shapes", {1664, 1664, 1664}, NULL}, {"project14-shapes", {2048, 2048, 2048}, NULL},
    {"project14-shapes", {777, 333, 555}, NULL},    {"project14-shapes", {1999, 2001, 2003}, NULL},
    {"project14-shapes", {4093, 4099, 4091}, NULL}, {"project14-shapes", {128, 65536, 128}, NULL},
    {"project14-shapes", {48, 200000, 96}, NULL},   {"project14-shapes", {640, 12288, 640}, NULL},
    {"project14-shapes", {4096, 32, 4096}, NULL},   {"project14-shapes", {6000, 96, 2500}, NULL},
    {"project14-shapes", {1, 4096, 4096}, NULL},    {"project14-shapes", {1, 2048, 11008}, NULL},
    {"project14-shapes", {8, 4096, 4096}, NULL},    {"project14-shapes", {24, 5120, 5120}, NULL},
    {"project14-shapes", {64, 4096, 4096}, NULL},   {"project14-shapes", {4096, 4096, 1}, NULL},
    {"project14-shapes", {100000, 128, 48}, NULL},  {NULL},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
