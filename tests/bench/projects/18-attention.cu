// Attention beside the two fastest that PyTorch has.
#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/18-attention/main.cu"
#undef main

static const Version peers[] = {{NULL}};

static const Workload workloads[] = {
    {"project18", {64, 4096, 128}},       {"project18-size64", {64, 4096, 64}, NULL, true},
    {"project18-shapes", {9, 200, 64}},   {"project18-shapes", {32, 1000, 128}},
    {"project18-shapes", {256, 512, 64}}, {"project18-shapes", {8, 16384, 128}},
    {"project18-shapes", {1, 8191, 64}},  {NULL},
};

int main(int argc, char **argv) {
    race.python_task = "attention";
    race.simulator_side = 64;
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
