// Project 18: six ways to compute causal attention. All but the first keep the scores on the chip.
#include "project.h"

#include "1-naive.cuh"
#include "2-fused.cuh"
#include "3-mma.cuh"
#include "4-pipelined.cuh"
#include "5-hopper.cuh"
#include "6-tuned.cuh"
#include "check.h"

static double score_bytes(size_t length);

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double count = (double)size[0] * size[1] * size[2],
           work = multiply_adds_of(size[0], size[1], size[2]);
    Cost cost = {.host_bytes = count * (4 * sizeof(half) + 3 * sizeof(float)),
                 .device_bytes = count * 4 * sizeof(half) + score_bytes(size[1]),
                 .work = work,
                 .flops = 2 * work};
    return cost;
}

static Project project = {
    .summary = "Computes causal attention in six ways. The last side of SIZE is 64 or 128.",
    .size_name = "HEADSxLENGTHxSIZE",
    .gpu_size = {64, 4096, 128},
    .simulator_size = {1, 384, 64},
    .versions =
        {
            {"naive", launch_naive, {1, 1, 1}},
            {"fused", fused::launch, {1, fused::KEYS, 1}},
            {"mma", with_mma::launch, {1, 128, 1}, NULL, AMPERE},
            {"pipelined",
             pipelined::launch,
             {1, 128, 1},
             "that it copies while it multiplies",
             AMPERE},
            {"hopper", launch_hopper, {1, 128, 1}, NULL, HOPPER},
            {"tuned", launch_tuned, {1, 128, 1}, "that it multiplies during the softmax", HOPPER},
        },
    .cost = cost_of,
    .work_unit = "multiply-adds",
    .counts = LOAD_SECTORS | STORE_SECTORS | SHARED_WAVEFRONTS | TMA_SECTORS | MATRIX_INSTRUCTIONS,
    .uses_tensor_cores = true,
};

// Only the first version needs memory for the scores.
static double score_bytes(size_t length) {
    return is_selected(&project, &project.versions[0]) ? (double)length * length * sizeof(float)
                                                       : 0;
}

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    if (project.size[2] != 64 && project.size[2] != 128)
        exit_with_error(EXIT_USAGE,
                        "bad SIZE '%s': a head's size must be 64 or 128, as in 8x1000x64",
                        format_shape(project.size).text);
    choose_size(&project);
    int heads = project.size[0], length = project.size[1], size = project.size[2];
    size_t rows = (size_t)heads * length, count = rows * size;
    print_sampling(multiply_adds_of(heads, length, size), "rows");

    half *q = random_queries_or_keys(rows, size, false, seed_for(project.seed, "q"));
    half *k = random_queries_or_keys(rows, size, true, seed_for(project.seed, "k"));
    half *v = random_halves(count, 1, seed_for(project.seed, "v"));
    half *out = ALLOCATE(half, count);
    half *d_q = upload_halves(q, count), *d_k = upload_halves(k, count);
    half *d_v = upload_halves(v, count), *d_out;
    float *d_scores;
    CUDA_CHECK(cudaMalloc(&d_out, count * sizeof(half)));
    CUDA_CHECK(cudaMalloc(&d_scores, (size_t)score_bytes(length)));

    // Run each version, copy d_out to out, and check that on the CPU.
    Problem on_host = {q, k, v, out, heads, length, size, NULL};
    Problem on_device = {d_q, d_k, d_v, d_out, heads, length, size, d_scores};
    register_input(&project, "q", matrices_of(FLOAT16, q, heads, length, size));
    register_input(&project, "k", matrices_of(FLOAT16, k, heads, length, size));
    register_input(&project, "v", matrices_of(FLOAT16, v, heads, length, size));
    register_output(&project, matrices_of(FLOAT16, out, heads, length, size), d_out);
    check_output_with(&project, is_attention, &on_host);
    int status = run_versions(&project, &on_device);

    CUDA_CHECK(cudaFree(d_q));
    CUDA_CHECK(cudaFree(d_k));
    CUDA_CHECK(cudaFree(d_v));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_scores));
    free(q);
    free(k);
    free(v);
    free(out);
    return status;
}
