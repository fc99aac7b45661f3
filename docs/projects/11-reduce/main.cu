// Project 11: five ways to add up an array. All the threads work together on one result.
#include "project.h"

#include "1-atomic.cuh"
#include "2-divergent.cuh"
#include "3-halves.cuh"
#include "4-shuffles.cuh"
#include "5-tuned.cuh"

// What every version must compute.
static double sum_on_cpu(const float *in, size_t count) {
    double total = 0;
#pragma omp parallel for reduction(+ : total)
    for (size_t i = 0; i < count; i++)
        total += in[i];
    return total;
}

// The obvious loop. It rounds after every addition, so it is a bad reference.
static float sum_in_one_float(const float *in, size_t count) {
    float total = 0;
    for (size_t i = 0; i < count; i++)
        total += in[i];
    return total;
}

// A random whole number below 1024, which is odd if `i` is.
static float height_at(uint64_t seed, size_t i) {
    return (float)(2 * (size_t)(512 * random_float(seed, i)) + i % 2);
}

// Each input is the difference between two neighbouring heights, so all the inputs add up to less
// than 1024. A float holds whole numbers up to 2^24 exactly, and a block's 8192 inputs stay below
// that in any order. So nothing is rounded, and the tolerance is 0. No input is 0, so losing any
// one of them changes the sum.
static void fill_steps(float *in, size_t count, uint64_t seed) {
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        in[i] = height_at(seed, i + 1) - height_at(seed, i);
}

// These inputs are positive, so one rounding changes a sum by at most 2^-24 of it in a float, and
// 2^-53 in a double. On its way to `out`, an element goes through at most 18 roundings to float and
// `count` to double. The CPU's answer has one more rounding to float, and `count` more to double.
static double tolerance_for(double sum, size_t count) {
    return sum * (20 * 0x1p-24 + 2 * (double)count * 0x1p-53);
}

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double elements = (double)size[0], bytes = elements * sizeof(float);
    Cost cost = {.host_bytes = bytes, .device_bytes = bytes, .work = elements};
    return cost;
}

static Project project = {
    .summary = "Adds up an array of floats in five ways.",
    .size_name = "COUNT",
    .gpu_size = {256 * MEGA},
    .simulator_size = {256 * KILO},
    .options = {{"--fractions", "", "add floats from 0 to 1, whose sums are rounded"}},
    .versions =
        {
            {"atomic", launch_atomic, {THREADS}},
            {"divergent", launch_divergent, {THREADS}},
            {"halves", launch_halves, {THREADS}},
            {"shuffles", launch_shuffles, {THREADS}},
            {"tuned", launch_tuned, {4 * LOADS_PER_BLOCK}, "loads in flight"},
        },
    .cost = cost_of,
    .work_unit = "elements",
    .counts = LOAD_REQUESTS | SHARED_REQUESTS | GLOBAL_ATOMICS | BLOCK_BARRIERS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    choose_size(&project);
    bool use_fractions = option_value(&project, "--fractions") != NULL;
    size_t count = project.size[0], bytes = count * sizeof(float);

    // Make the input, and compute the right answer on the CPU.
    float *in = ALLOCATE(float, count);
    if (use_fractions)
        fill_random_floats(in, count, seed_for(project.seed, "in"));
    else
        fill_steps(in, count, project.seed);
    static float out, expected; // static, since `project` keeps their addresses
    expected = (float)sum_on_cpu(in, count);
    if (use_fractions) {
        project.absolute_tolerance = tolerance_for(expected, count);
        printf("the CPU's sum in a double = %.9g\n", expected);
        printf("the CPU's sum in a float = %.9g\n", sum_in_one_float(in, count));
        printf("tolerance = %.3g\n", project.absolute_tolerance);
    }

    float *d_in, *d_out;
    double *d_total;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof(float)));
    CUDA_CHECK(cudaMalloc(&d_total, sizeof(double)));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    // Run each version, copy d_out to out, and compare that with the CPU's answer.
    register_input(&project, "in", vector_of(FLOAT32, in, count));
    register_output(&project, vector_of(FLOAT32, &out, 1), d_out);
    register_scratch(&project, d_total, sizeof(double));
    expect_output(&project, FLOAT32, &expected);
    Problem problem = {d_in, count, d_total, d_out};
    int status = run_versions(&project, &problem);

    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_total));
    free(in);
    return status;
}
