// Project 10: five ways to run a 5 x 5 filter over a picture. Each reuses more of what it loads.
#include <float.h>

#include "project.h"

#include "0-copy.cuh"
#include "1-naive.cuh"
#include "2-constant.cuh"
#include "3-tiled.cuh"
#include "4-coarsened.cuh"
#include "5-tuned.cuh"
#include "effects.h"
#include "picture.h"

// What every version must compute. It adds in double, so that only the result is rounded.
static void filter_on_cpu(const float *in, const float *w, float *out, size_t rows, size_t cols) {
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            double sum = 0;
            for (int i = 0; i < SIDE; i++)
                for (int j = 0; j < SIDE; j++)
                    sum += (double)w[i * SIDE + j] *
                           pixel_at(in, rows, cols, row + i - RADIUS, col + j - RADIUS);
            out[row * cols + col] = (float)sum;
        }
    }
}

// No pixel is above 1, so no partial sum is above the sum of the weights' absolute values. Each of
// the 25 multiply-adds rounds at most twice, each time by at most FLT_EPSILON / 2 of that sum.
static double tolerance_for(const float *w) {
    double largest_sum = 0;
    for (int k = 0; k < SIDE * SIDE; k++)
        largest_sum += fabsf(w[k]);
    return SIDE * SIDE * FLT_EPSILON * largest_sum;
}

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double pixels = (double)size[0] * size[1], bytes = pixels * sizeof(float);
    Cost cost = {.host_bytes = 3 * bytes,
                 .device_bytes = 2 * bytes,
                 .work = pixels,
                 .flops = 2 * SIDE * SIDE * pixels};
    return cost;
}

static Project project = {
    .summary = "Runs a 5 x 5 filter over a picture in five ways, and compares them with a copy.",
    .size_name = "ROWSxCOLS",
    .gpu_size = {16384, 16384},
    .simulator_size = {96, 2016},
    .options =
        {
            {"--in", "FILE", "filter this PGM or PPM picture, in place of random pixels"},
            {"--out", "FILE", "write the filtered picture there"},
            {"--effect", "NAME",
             "blur, sharpen or edges (default: blur with --in, or random weights)"},
        },
    .versions =
        {
            {"naive", launch_naive, {BLOCK_ROWS, BLOCK_COLS}},
            {"constant", launch_constant, {BLOCK_ROWS, BLOCK_COLS}},
            {"tiled", launch_tiled, {BLOCK_ROWS, BLOCK_COLS}},
            {"coarsened", launch_coarsened, {BLOCK_ROWS * STRIP, BLOCK_COLS}},
            {"tuned",
             launch_tuned,
             {OUT_ROWS, OUT_COLS},
             "loads in flight, or the arithmetic on indices"},
        },
    .copy = launch_copy,
    .cost = cost_of,
    .work_unit = "pixels",
    .counts = LOAD_REQUESTS | LOAD_SECTORS | SHARED_WAVEFRONTS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    const char *in_path = option_value(&project, "--in");
    const char *out_path = option_value(&project, "--out");
    const char *effect = option_value(&project, "--effect");
    if (out_path && !in_path) exit_with_error(EXIT_USAGE, "--out needs a picture: add --in FILE");
    if (in_path && !effect) effect = "blur";

    float w[SIDE * SIDE];
    if (effect)
        fill_weights(w, effect);
    else
        fill_random_floats(w, SIDE * SIDE, seed_for(project.seed, "weights"));
    project.absolute_tolerance = tolerance_for(w);

    Picture picture = {};
    if (in_path) {
        picture = open_picture(in_path);
        use_size_of_file(&project, in_path, matrix_rows(&picture), picture.cols);
        if (out_path) require_picture_name(&picture, out_path);
    }
    choose_size(&project);
    size_t rows = project.size[0], cols = project.size[1];
    size_t count = rows * cols, bytes = count * sizeof(float);

    // Make the input, and compute the right answer on the CPU.
    float *in = ALLOCATE(float, count);
    float *out = ALLOCATE(float, count);
    float *expected = ALLOCATE(float, count);
    if (in_path)
        read_samples(&picture, in);
    else
        fill_random_floats(in, count, seed_for(project.seed, "in"));
    filter_on_cpu(in, w, expected, rows, cols);

    float *d_in, *d_out, *d_weights;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMalloc(&d_weights, sizeof w));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_weights, w, sizeof w, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpyToSymbol(weights, w, sizeof weights));

    // Run each version, copy d_out to out, and compare that with the CPU's answer.
    register_input(&project, "in", matrix_of(FLOAT32, in, rows, cols));
    register_input(&project, "weights", matrix_of(FLOAT32, w, SIDE, SIDE));
    register_output(&project, matrix_of(FLOAT32, out, rows, cols), d_out);
    expect_output(&project, FLOAT32, expected);
    Problem problem = {d_in, d_out, rows, cols, d_weights};
    int status = run_versions(&project, &problem);
    if (status == EXIT_SUCCESS && out_path) save_picture(out_path, picture, out);

    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_weights));
    free(in);
    free(out);
    free(expected);
    return status;
}
