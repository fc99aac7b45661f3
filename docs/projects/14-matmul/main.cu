// Project 14: nine ways to multiply two matrices. Most of them get more arithmetic out of a load.
#include "project.h"

#include "1-naive.cuh"
#include "2-coalesced.cuh"
#include "3-tiled.cuh"
#include "4-registers.cuh"
#include "5-vectorized.cuh"
#include "6-warp-tiled.cuh"
#include "7-buffered.cuh"
#include "8-ragged.cuh"
#include "9-tuned.cuh"
#include "check.h"

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double m = (double)size[0], k = (double)size[1], n = (double)size[2];
    double bytes = (m * k + k * n + m * n) * sizeof(float), checksum_bytes = k * sizeof(uint64_t);
    Cost cost = {.host_bytes = bytes + checksum_bytes,
                 .device_bytes = bytes + workspace_bytes(size[0], size[1], size[2]),
                 .work = m * k * n,
                 .flops = 2 * m * k * n};
    return cost;
}

static Project project = {
    .summary = "Multiplies an M x K matrix of floats by a K x N one, in nine ways.",
    .size_name = "MxKxN",
    .gpu_size = {4096, 4096, 4096},
    .simulator_size = {128, 128, 128},
    .versions =
        {
            {"naive", launch_naive, {32, 1, 32}},
            {"coalesced", launch_coalesced, {32, 1, 32}},
            {"tiled", launch_tiled, {32, 32, 32}},
            {"registers", registers::launch, {128, 16, 128}},
            {"vectorized", vectorized::launch, {128, 16, 128}},
            {"warp-tiled", warp_tiled::launch, {128, 16, 128}},
            {"buffered", buffered::launch, {128, 16, 128}, "that it loads while it multiplies"},
            {"ragged", launch_ragged, {128, 16, 128}, "that its main loop tests no index"},
            {"tuned", launch_tuned, {16, 16, 32}, "that its small tiles keep more SMs busy"},
        },
    .cost = cost_of,
    .work_unit = "multiply-adds",
    .counts = LOAD_REQUESTS | LOAD_SECTORS | SHARED_REQUESTS | SHARED_WAVEFRONTS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    choose_size(&project);
    size_t m = project.size[0], k = project.size[1], n = project.size[2];
    size_t a_count = m * k, b_count = k * n, out_count = m * n;

    float *a = ALLOCATE(float, a_count);
    float *b = ALLOCATE(float, b_count);
    float *out = ALLOCATE(float, out_count);
    fill_whole_numbers(a, a_count, k, seed_for(project.seed, "a"));
    fill_whole_numbers(b, b_count, k, seed_for(project.seed, "b"));

    float *d_a, *d_b, *d_out, *d_workspace;
    CUDA_CHECK(cudaMalloc(&d_a, a_count * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&d_b, b_count * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&d_out, out_count * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&d_workspace, workspace_bytes(m, k, n)));
    CUDA_CHECK(cudaMemcpy(d_a, a, a_count * sizeof(float), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_b, b, b_count * sizeof(float), cudaMemcpyHostToDevice));

    // Run each version, and copy d_out to out. The CPU would need minutes for a large product, so
    // is_product checks `out` with checksums instead: see check.h.
    Problem on_host = {a, b, out, m, k, n, NULL};
    Problem on_device = {d_a, d_b, d_out, m, k, n, d_workspace};
    register_input(&project, "a", matrix_of(FLOAT32, a, m, k));
    register_input(&project, "b", matrix_of(FLOAT32, b, k, n));
    register_output(&project, matrix_of(FLOAT32, out, m, n), d_out);
    register_scratch(&project, d_workspace, workspace_bytes(m, k, n));
    check_output_with(&project, is_product, &on_host);
    int status = run_versions(&project, &on_device);

    CUDA_CHECK(cudaFree(d_a));
    CUDA_CHECK(cudaFree(d_b));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_workspace));
    free(a);
    free(b);
    free(out);
    return status;
}
