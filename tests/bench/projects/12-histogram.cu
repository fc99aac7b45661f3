// The histograms beside CUB, on uniform and on equal bytes.
#if !defined(__CUSIM__) && __has_include(<cub/device/device_histogram.cuh>)
#include <cub/device/device_histogram.cuh> // before the project, whose macros have plain names
#define HAS_CUB
#endif

#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/12-histogram/main.cu"
#undef main

#ifdef HAS_CUB
// CUB gets 32-bit counters, which are its fastest. The first call, a warm-up, allocates.
static void launch_cub(const Problem *p) {
    static void *workspace;
    size_t bytes = 16 << 20;
    if (!workspace) CUDA_CHECK(cudaMalloc(&workspace, bytes));
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(workspace, bytes, p->in, (unsigned *)p->totals,
                                                   BINS + 1, 0, BINS, (int)p->count));
}
#else
#define launch_cub NULL
#endif

static bool matches_in_32_bits(const Project *raced) {
    for (int bin = 0; bin < BINS; bin++)
        if (((unsigned *)raced->output.data)[bin] != element_at(raced->expected, bin)) return false;
    return true;
}

static const Version peers[] = {{"CUB", launch_cub}, {NULL}};

static const Workload workloads[] = {
    {"project12", {1 << 30}, NULL},           {"project12-equal", {1 << 30}, "--equal"},
    {"project12-shapes", {1000}, NULL},       {"project12-shapes", {32768}, NULL},
    {"project12-shapes", {250001}, NULL},     {"project12-shapes", {1048576}, NULL},
    {"project12-shapes", {8000003}, NULL},    {"project12-shapes", {67108864}, NULL},
    {"project12-shapes", {1073741789}, NULL}, {NULL},
};

int main(int argc, char **argv) {
    race.also_accepts = matches_in_32_bits;
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
