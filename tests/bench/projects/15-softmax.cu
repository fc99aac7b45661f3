// The softmaxes beside PyTorch, torch.compile and a copy.
#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/15-softmax/main.cu"
#undef main

static const Version peers[] = {
    {"a copy", launch_copy},
    {NULL},
};

static const Workload workloads[] = {
    {"project15", {32768, 8192}},
    {"project15-lengths", {2097152, 128}},
    {"project15-lengths", {524288, 512}},
    {"project15-lengths", {16384, 16384}},
    {"project15-lengths", {131072, 2048}},
    {"project15-lengths", {8192, 32768}},
    {"project15-lengths", {4096, 65536}},
    {"project15-lengths", {2048, 131072}},
    {"project15-shapes", {1, 49152}},
    {"project15-shapes", {64, 50257}},
    {"project15-shapes", {1000, 1001}},
    {"project15-shapes", {1000000, 10}},
    {NULL},
};

int main(int argc, char **argv) {
    race.python_task = "softmax";
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
