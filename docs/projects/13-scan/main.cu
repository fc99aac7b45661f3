// Project 13: five ways to scan. Each output depends on every input before it, so blocks must talk.
#include "project.h"

#include "0-copy.cuh"
#include "1-one-block.cuh"
#include "2-two-passes.cuh"
#include "3-chain.cuh"
#include "4-look-back.cuh"
#include "5-tuned.cuh"

static const Version versions[] = {
    {"one-block", launch_one_block, NULL},
    {"two-passes", launch_two_passes, "that every SM now has work"},
    {"chain", launch_chain, "that the tiles wait in one long line"},
    {"look-back", launch_look_back, "that the tiles wait far less"},
    {"tuned", launch_tuned, "loads in flight"},
    {NULL, NULL, NULL},
};

// What every version must compute. Unsigned sums wrap around at 2^32, with the same result in any
// order of addition, so they must match it exactly.
static void scan_on_cpu(const unsigned *in, unsigned *out, size_t n) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += in[i];
        out[i] = sum;
    }
}

static Work plan_work(Shape shape) {
    size_t n = shape.sides[0];
    Work work = {};
    work.in[0] = vector_of(UINT32, "in", n);
    work.out = work.expected = vector_of(UINT32, "out", n);
    work.scratch_bytes = status_bytes(tile_count(n, TILE)); // no version needs more
    work.units = (double)n;
    return work;
}

static Problem set_up(Work *work, uint64_t seed) {
    allocate_work(work);
    Array in = work->in[0];
    fill_random(in, seed);
    upload_array(in);
    scan_on_cpu((const unsigned *)in.host, (unsigned *)work->expected.host, in.cols);

    Problem problem = {(const unsigned *)in.device, (unsigned *)work->out.device, in.cols,
                       work->scratch};
    return problem;
}

static const Project project = {
    .summary = "Computes the prefix sums of unsigned integers in five ways, beside a copy.",
    .size_name = "COUNT",
    .gpu_size = {{256 << 20}},
    .simulator_size = {{256 << 10}},
    .options = NULL,
    .plan = plan_work,
    .is_right = matches_expected,
    .copy = launch_copy,
    .versions = versions,
    .counts = LOAD_SECTORS | STORE_SECTORS | GLOBAL_ATOMICS | BLOCK_BARRIERS,
    .unit = "elements",
};

int main(int argc, char **argv) {
    ProjectOptions options = parse_project_options(argc, argv, &project);
    print_backend();
    Work work = plan_work(shape_that_fits(&project, &options));
    Problem problem = set_up(&work, options.seed);
    int status = climb_ladder(&project, &options, &work, &problem);
    free_work(&work);
    return status;
}
