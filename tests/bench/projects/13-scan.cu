// The scans beside CUB and a copy.
#if !defined(__CUSIM__) && __has_include(<cub/device/device_scan.cuh>)
#include <cub/device/device_scan.cuh> // before the project, whose macros have plain names
#define HAS_CUB
#endif

#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/13-scan/main.cu"
#undef main

#ifdef HAS_CUB
// With an int for the count, CUB indexes in 32 bits, as for most of its users.
static void launch_cub(const Problem *p) {
    static void *scratch; // enough for the largest size, which comes first
    static size_t bytes;
    if (!scratch) {
        CUDA_CHECK(cub::DeviceScan::InclusiveSum(NULL, bytes, p->in, p->out, (int)p->n));
        CUDA_CHECK(cudaMalloc(&scratch, bytes));
    }
    CUDA_CHECK(cub::DeviceScan::InclusiveSum(scratch, bytes, p->in, p->out, (int)p->n));
}
#else
#define launch_cub NULL
#endif

static const Version peers[] = {
    {"CUB", launch_cub},
    {"a copy", launch_copy},
    {NULL},
};

static const Workload workloads[] = {
    {"project13", {512 << 20}, NULL},
    {"project13-shapes", {1000}, NULL},
    {"project13-shapes", {32768}, NULL},
    {"project13-shapes", {250001}, NULL},
    {"project13-shapes", {1048576}, NULL},
    {"project13-shapes", {8000003}, NULL},
    {"project13-shapes", {67108864}, NULL},
    {"project13-shapes", {536870909}, NULL},
    {NULL},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
