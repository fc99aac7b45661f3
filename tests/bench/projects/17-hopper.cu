// The products of project 17 beside cuBLAS.
#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/17-hopper/main.cu"
#undef main

#include "half_product_peer.h"

static const Workload workloads[] = {
    {"project17", {4096, 4096, 4096}},
    {"project17-large", {8192, 8192, 8192}},
    {"project17-shapes", {256, 256, 256}},
    {"project17-shapes", {1024, 1024, 1024}},
    {"project17-shapes", {2048, 2048, 2048}},
    {"project17-shapes", {3001, 2008, 5000}},
    {"project17-shapes", {8192, 256, 8192}},
    {"project17-shapes", {512, 16384, 512}},
    {"project17-shapes", {16, 4096, 4096}},
    {"project17-shapes", {4096, 4096, 11008}},
    {NULL},
};

int main(int argc, char **argv) {
    race.simulator_side = 40;
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
