// Project 13: five ways to scan. Each output depends on all the inputs before it, so the blocks
// must communicate.
#include "project.h"

#include "0-copy.cuh"
#include "1-one-block.cuh"
#include "2-two-passes.cuh"
#include "3-chain.cuh"
#include "4-look-back.cuh"
#include "5-tuned.cuh"

// What every version must compute. Unsigned sums wrap around at 2^32, with the same result in any
// order of addition, so they must match it exactly.
static void scan_on_cpu(const unsigned *in, unsigned *out, size_t n) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += in[i];
        out[i] = sum;
    }
}

// The device memory through which the tiles exchange their sums. No version needs more.
static size_t scratch_bytes(size_t n) {
    return status_bytes(tile_count(n, TILE));
}

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double elements = (double)size[0], bytes = elements * sizeof(unsigned);
    Cost cost = {.host_bytes = 3 * bytes,
                 .device_bytes = 2 * bytes + scratch_bytes(size[0]),
                 .work = elements};
    return cost;
}

static Project project = {
    .summary = "Computes the prefix sums of unsigned integers in five ways, beside a copy.",
    .size_name = "COUNT",
    .gpu_size = {256 * MEGA},
    .simulator_size = {256 * KILO},
    .versions =
        {
            {"one-block", launch_one_block, {TILE}},
            {"two-passes", launch_two_passes, {TILE}, "that every SM now has work"},
            {"chain", launch_chain, {TILE}, "that the tiles wait one after another"},
            {"look-back", launch_look_back, {TILE}, "that the tiles wait far less"},
            {"tuned", launch_tuned, {LARGE_TILE}, "loads in flight"},
        },
    .copy = launch_copy,
    .cost = cost_of,
    .work_unit = "elements",
    .counts = LOAD_SECTORS | STORE_SECTORS | GLOBAL_ATOMICS | BLOCK_BARRIERS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    choose_size(&project);
    size_t n = project.size[0], bytes = n * sizeof(unsigned);

    // Make the input, and compute the right answer on the CPU.
    unsigned *in = ALLOCATE(unsigned, n);
    unsigned *out = ALLOCATE(unsigned, n);
    unsigned *expected = ALLOCATE(unsigned, n);
    fill_random_integers(in, n, seed_for(project.seed, "in"));
    scan_on_cpu(in, expected, n);

    unsigned *d_in, *d_out;
    char *d_scratch;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMalloc(&d_scratch, scratch_bytes(n)));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    // Run each version, copy d_out to out, and compare that with the CPU's answer.
    register_input(&project, "in", vector_of(UINT32, in, n));
    register_output(&project, vector_of(UINT32, out, n), d_out);
    register_scratch(&project, d_scratch, scratch_bytes(n));
    expect_output(&project, UINT32, expected);
    Problem problem = {d_in, d_out, n, d_scratch};
    int status = run_versions(&project, &problem);

    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_scratch));
    free(in);
    free(out);
    free(expected);
    return status;
}
