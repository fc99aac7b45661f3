// Project 14: five ways to multiply two matrices. Each gets more arithmetic out of a load.
#include "project.h"

#include "1-naive.cuh"
#include "2-coalesced.cuh"
#include "3-tiled.cuh"
#include "4-registers.cuh"
#include "5-tuned.cuh"
#include "check.h"

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double m = (double)size[0], k = (double)size[1], n = (double)size[2];
    double bytes = (m * k + k * n + m * n) * sizeof(float), checksum_bytes = k * sizeof(uint64_t);
    Cost cost = {.host_bytes = bytes + checksum_bytes,
                 .device_bytes = bytes,
                 .work = m * k * n,
                 .flops = 2 * m * k * n};
    return cost;
}

static Project project = {
    .summary = "Multiplies an M x K matrix of floats by a K x N one, in five ways.",
    .size_name = "MxKxN",
    .gpu_size = {4096, 4096, 4096},
    .simulator_size = {128, 128, 128},
    .versions =
        {
            {"naive", launch_naive, {TILE, 1, TILE}},
            {"coalesced", launch_coalesced, {TILE, 1, TILE}},
            {"tiled", launch_tiled, {TILE, TILE, TILE}},
            {"registers", launch_registers, {BIG_TILE, SIDE, BIG_TILE}},
            {"tuned",
             launch_tuned,
             {BIG_TILE, DEPTH, BIG_TILE},
             "that it loads the next tiles while it multiplies"},
        },
    .cost = cost_of,
    .work_unit = "multiply-adds",
    .counts = LOAD_REQUESTS | LOAD_SECTORS | SHARED_REQUESTS | SHARED_WAVEFRONTS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    choose_size(&project);
    size_t m = project.size[0], k = project.size[1], n = project.size[2];

    float *a = ALLOCATE(float, m *k);
    float *b = ALLOCATE(float, k *n);
    float *out = ALLOCATE(float, m *n);
    fill_whole_numbers(a, m * k, k, seed_for(project.seed, "a"));
    fill_whole_numbers(b, k * n, k, seed_for(project.seed, "b"));

    float *d_a, *d_b, *d_out;
    CUDA_CHECK(cudaMalloc(&d_a, m * k * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&d_b, k * n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&d_out, m * n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_a, a, m * k * sizeof(float), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_b, b, k * n * sizeof(float), cudaMemcpyHostToDevice));

    // Run each version, and copy d_out to out. The CPU would need minutes for a large product, so
    // is_product checks `out` with checksums instead: see check.h.
    Problem on_host = {a, b, out, m, k, n};
    Problem on_device = {d_a, d_b, d_out, m, k, n};
    register_input(&project, "a", matrix_of(FLOAT32, a, m, k));
    register_input(&project, "b", matrix_of(FLOAT32, b, k, n));
    register_output(&project, matrix_of(FLOAT32, out, m, n), d_out);
    check_output_with(&project, is_product, &on_host);
    int status = run_versions(&project, &on_device);

    CUDA_CHECK(cudaFree(d_a));
    CUDA_CHECK(cudaFree(d_b));
    CUDA_CHECK(cudaFree(d_out));
    free(a);
    free(b);
    free(out);
    return status;
}
