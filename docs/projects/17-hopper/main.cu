// Project 17: six ways to multiply matrices of halves with Hopper's own instructions.
#include "project.h"

#include "1-tma.cuh"
#include "2-wgmma.cuh"
#include "3-stages.cuh"
#include "4-producer.cuh"
#include "5-persistent.cuh"
#include "6-tuned.cuh"

static Project project = {
    .summary =
        "Multiplies an M x K matrix of halves by the transpose of an N x K one, in six ways.",
    .size_name = "MxKxN",
    .gpu_size = {4096, 4096, 4096},
    .simulator_size = {256, 384, 512},
    .versions =
        {
            {"tma", launch_tma, {BM, BK, BN}, NULL, HOPPER},
            {"wgmma", launch_wgmma, {BM, BK, BN}, NULL, HOPPER},
            {"stages", launch_stages, {BM, BK, BN}, "that it loads while it multiplies", HOPPER},
            {"producer", launch_producer, {BM, BK, BN}, NULL, HOPPER},
            {"persistent",
             launch_persistent,
             {BM, BK, BN},
             "the L2 cache, or that it loads while it stores",
             HOPPER},
            {"tuned", launch_tuned, {BM, BK, BN}, NULL, HOPPER},
        },
    .cost = cost_of_product,
    .work_unit = "multiply-adds",
    .counts = STORE_SECTORS | SHARED_REQUESTS | BLOCK_BARRIERS | TMA_SECTORS | MATRIX_INSTRUCTIONS,
    .uses_tensor_cores = true,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    return run_half_products(&project);
}
