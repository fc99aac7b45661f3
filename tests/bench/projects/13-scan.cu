// The scans beside CUB and a copy.
#if !defined(__CUSIM__) && __has_include(<cub/device/device_scan.cuh>)
#include <cub/device/device_scan.cuh> // before the project, whose macros have plain names
#define HAS_CUB
#endif

#define main project_main
#include "../../../docs/projects/13-scan/main.cu"
#undef main

#include "ladder_race.h"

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
    {"CUB", launch_cub, NULL},
    {"a copy", launch_copy, NULL},
    {NULL, NULL, NULL},
};

static const Heat heats[] = {
    {"project13", {{512 << 20}}, set_up, 0.95, 1.05},
    {"project13-ragged", {{536870909}}, set_up, 0, 0},
    {NULL, {{0}}, NULL, 0, 0},
};

int main(int argc, char **argv) {
    return race_ladder(argc, argv, &project, peers, heats);
}
