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
// The project's scratch has room to spare, and CUB fails the call if it ever needs more. With an
// int for the count it indexes in 32 bits, as for most of its users.
static void launch_cub(const Problem *p) {
    size_t bytes = status_bytes(tile_count(p->n, TILE));
    CUDA_CHECK(cub::DeviceScan::InclusiveSum(p->scratch, bytes, p->in, p->out, (int)p->n));
}
#else
#define launch_cub NULL
#endif

static const Version peers[] = {
    {"CUB", launch_cub},
    {"a copy", launch_copy},
    {NULL},
};

static const Heat heats[] = {
    {"project13", {512 << 20}, NULL, 0.95, 1.05},
    {"project13-ragged", {536870909}, NULL, 0, 0},
    {NULL},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, project_main, peers, heats);
}
