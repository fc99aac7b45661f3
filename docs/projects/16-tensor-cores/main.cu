// Project 16: six ways to multiply matrices of halves on the tensor cores.
#include "project.h"

#include "1-wmma.cuh"
#include "2-tiled.cuh"
#include "3-mma.cuh"
#include "4-swizzled.cuh"
#include "5-pipelined.cuh"
#include "6-tuned.cuh"

static Project project = {
    .summary =
        "Multiplies an M x K matrix of halves by the transpose of an N x K one, in six ways.",
    .size_name = "MxKxN",
    .gpu_size = {4096, 4096, 4096},
    .simulator_size = {256, 256, 256},
    .versions =
        {
            {"wmma", launch_wmma, {16, 16, 16}},
            {"tiled", launch_tiled, {BM, BK, BN}},
            {"mma", launch_mma, {BM, BK, BN}, NULL, AMPERE},
            {"swizzled", launch_swizzled, {BM, BK, BN}, "that its tiles are smaller", AMPERE},
            {"pipelined",
             launch_pipelined,
             {BM, BK, BN},
             "that it copies while it multiplies",
             AMPERE},
            {"tuned", launch_tuned, {BM, BK, BN}, "that it loads its factors earlier", AMPERE},
        },
    .cost = cost_of_product,
    .work_unit = "multiply-adds",
    .counts =
        LOAD_SECTORS | SHARED_REQUESTS | SHARED_WAVEFRONTS | BLOCK_BARRIERS | MATRIX_INSTRUCTIONS,
    .uses_tensor_cores = true,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    return run_half_products(&project);
}
