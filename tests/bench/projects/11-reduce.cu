// The sums beside CUB's, which is included first because it has a WARP of its own.
#if !defined(__CUSIM__) && __has_include(<cub/device/device_reduce.cuh>)
#include <cub/device/device_reduce.cuh>
#endif

#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/11-reduce/main.cu"
#undef main

#ifdef CUB_VERSION
// CUB's workspace holds a float per block. It is allocated by the first call, which is a warm-up.
static void launch_cub(const Problem *p) {
    static void *workspace;
    size_t bytes = 1 << 20;
    if (!workspace) CUDA_CHECK(cudaMalloc(&workspace, bytes));
    CUDA_CHECK(cub::DeviceReduce::Sum(workspace, bytes, p->in, p->out, (int)p->count));
}
#else
#define launch_cub NULL
#endif

static const Version peers[] = {
    {"CUB", launch_cub},
    {NULL},
};

static const Workload workloads[] = {
    {"project11", {512 << 20}, NULL},
    {"project11-shapes", {1000}, NULL},
    {"project11-shapes", {32768}, NULL},
    {"project11-shapes", {250001}, NULL},
    {"project11-shapes", {1048576}, NULL},
    {"project11-shapes", {8000003}, NULL},
    {"project11-shapes", {67108864}, NULL},
    {"project11-shapes", {536870909}, NULL},
    {NULL},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
