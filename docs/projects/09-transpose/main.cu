// Project 09: four ways to transpose a matrix. They move the same bytes, at very different speeds.
#include "project.h"

#include "0-copy.cuh"
#include "1-naive.cuh"
#include "2-tiled.cuh"
#include "3-padded.cuh"
#include "4-tuned.cuh"

// What every version must compute. Nothing is rounded, so they must match it exactly.
static void transpose_on_cpu(const float *in, float *out, size_t rows, size_t cols) {
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            out[col * rows + row] = in[row * cols + col];
}

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double elements = (double)size[0] * size[1], bytes = elements * sizeof(float);
    Cost cost = {.host_bytes = 3 * bytes, .device_bytes = 2 * bytes, .work = elements};
    return cost;
}

static Project project = {
    .summary = "Transposes a matrix of floats in four ways, and compares them with a copy.",
    .size_name = "ROWSxCOLS",
    .gpu_size = {16384, 16384},
    .simulator_size = {512, 768},
    .versions =
        {
            // its name, its launch function, the tile of one block, and a footnote for the table
            {"naive", launch_naive, {TILE, TILE}},
            {"tiled", launch_tiled, {TILE, TILE}},
            {"padded", launch_padded, {TILE, TILE}},
            {"tuned",
             launch_tuned,
             {TILE_ROWS, TILE_COLS},
             "loads in flight, or the order of the blocks"},
        },
    .copy = launch_copy,
    .cost = cost_of,
    .work_unit = "elements",
    .counts = LOAD_SECTORS | STORE_SECTORS | SHARED_WAVEFRONTS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    choose_size(&project);
    size_t rows = project.size[0], cols = project.size[1];
    size_t count = rows * cols, bytes = count * sizeof(float);

    // Make the input, and compute the right answer on the CPU.
    float *in = ALLOCATE(float, count);
    float *out = ALLOCATE(float, count);
    float *expected = ALLOCATE(float, count);
    fill_random_floats(in, count, seed_for(project.seed, "in"));
    transpose_on_cpu(in, expected, rows, cols);

    float *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    // Run each version, copy d_out to out, and compare that with the CPU's answer.
    register_input(&project, "in", matrix_of(FLOAT32, in, rows, cols));
    register_output(&project, matrix_of(FLOAT32, out, cols, rows), d_out);
    expect_output(&project, FLOAT32, expected);
    Problem problem = {d_in, d_out, rows, cols};
    int status = run_versions(&project, &problem);

    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    free(in);
    free(out);
    free(expected);
    return status;
}
