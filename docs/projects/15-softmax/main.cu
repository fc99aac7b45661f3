// Project 15: seven ways to take the softmax of each row. Each reads the row less often, or faster.
#include "project.h"

#include "0-copy.cuh"
#include "1-naive.cuh"
#include "2-block.cuh"
#include "3-online.cuh"
#include "4-shared.cuh"
#include "5-registers.cuh"
#include "6-split.cuh"
#include "7-tuned.cuh"

// What every version must compute. It works in double, so that only the result is rounded.
static void softmax_on_cpu(const float *in, float *out, size_t rows, size_t cols) {
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++) {
        const float *values = &in[row * cols];
        double largest = LOWEST, sum = 0;
        for (size_t i = 0; i < cols; i++)
            largest = fmax(largest, values[i]);
        for (size_t i = 0; i < cols; i++)
            sum += exp(values[i] - largest);
        for (size_t i = 0; i < cols; i++)
            out[row * cols + i] = (float)(exp(values[i] - largest) / sum);
    }
}

// A row's scores lie within 8 of each other, near 100 or near -200, where a plain expf fails. Every
// second row starts with masked scores, and every fifth has one score far above the others.
static void fill_scores(float *in, size_t rows, size_t cols, uint64_t seed) {
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++) {
        size_t chosen = random_bits(seed + 1, row) % cols;
        for (size_t i = 0; i < cols; i++) {
            float score = (row % 3 == 2 ? -200 : 100) + 8 * random_float(seed, row * cols + i);
            in[row * cols + i] = row % 2 == 0 && i < chosen ? -INFINITY : score;
        }
        if (row % 5 == 4) in[row * cols + chosen] += 200;
    }
}

// In units of FLT_EPSILON: an exponential of -8 to 0 is off by at most 12, both above and below the
// division. The rescaling and the reductions get 40, and each addition by one thread gets 1.
static double tolerance_for(size_t cols) {
    return (2 * 12 + 40 + (double)cols / THREADS) * FLT_EPSILON;
}

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double elements = (double)size[0] * size[1], bytes = elements * sizeof(float);
    double workspace_bytes = ((double)size[0] * parts_of(size[1]) + 1) * sizeof(Summary);
    Cost cost = {
        .host_bytes = 3 * bytes, .device_bytes = 2 * bytes + workspace_bytes, .work = elements};
    return cost;
}

static Project project = {
    .summary =
        "Takes the softmax of each row of a matrix in seven ways, and compares them with a copy.",
    .size_name = "ROWSxCOLS",
    .gpu_size = {32768, 8192},
    .simulator_size = {64, 4096},
    .versions =
        {
            {"naive", launch_naive, {1, 1}},
            {"block", launch_block, {1, THREADS}},
            {"online", launch_online, {1, THREADS}},
            {"shared", launch_shared, {1, THREADS}},
            {"registers", launch_registers, {1, 4 * WARP}},
            {"split", launch_split, {1, 4 * WARP}, "a gain here: it is for rows over 32K"},
            {"tuned", launch_tuned, {1, 4 * WARP}, "the L2 cache, which it uses for rows over 32K"},
        },
    .copy = launch_copy,
    .cost = cost_of,
    .work_unit = "elements",
    .counts = LOAD_SECTORS | STORE_SECTORS | SHARED_REQUESTS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    choose_size(&project);
    size_t rows = project.size[0], cols = project.size[1];
    size_t count = rows * cols, bytes = count * sizeof(float);
    size_t workspace_bytes = (rows * parts_of(cols) + 1) * sizeof(Summary);
    project.relative_tolerance = tolerance_for(cols);

    // Make the input, and compute the right answer on the CPU.
    float *in = ALLOCATE(float, count);
    float *out = ALLOCATE(float, count);
    float *expected = ALLOCATE(float, count);
    fill_scores(in, rows, cols, seed_for(project.seed, "in"));
    softmax_on_cpu(in, expected, rows, cols);

    float *d_in, *d_out;
    Summary *d_summaries;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMalloc(&d_summaries, workspace_bytes));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    // Run each version, copy d_out to out, and compare that with the CPU's answer.
    register_input(&project, "in", matrix_of(FLOAT32, in, rows, cols));
    register_output(&project, matrix_of(FLOAT32, out, rows, cols), d_out);
    register_scratch(&project, d_summaries, workspace_bytes);
    expect_output(&project, FLOAT32, expected);
    Problem problem = {d_in, d_out, rows, cols, d_summaries};
    int status = run_versions(&project, &problem);

    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_summaries));
    free(in);
    free(out);
    free(expected);
    return status;
}
