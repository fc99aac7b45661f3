// A second pipeline, in registers: a warp loads its next factors before it multiplies these.
#include "5-pipelined.cuh"

// Waits until the block's oldest copies have landed, and loads the first factors of that step.
static __device__ Factors enter_step(Stage &stage) {
    wait_for_copies<STAGES - 2>();
    __syncthreads();
    return load_factors(stage.a, stage.b, 0);
}

__global__ void __launch_bounds__(THREADS, 2) matmul_tuned(Problem p) {
    Corner corner = block_corner(p, BM, BN);
    Source a = source_in(p.a, p.m, p.k, corner.row), b = source_in(p.b, p.n, p.k, corner.col);
    for (int step = 0; step < STAGES - 1; step++)
        start_step(a, b, p.k, step);

    Sums sums = {};
    Factors next = enter_step(stages[0]);
    for (unsigned step = 0, steps = (p.k + BK - 1) / BK; step < steps; step++) {
        Stage &stage = stages[step % STAGES];
        start_step(a, b, p.k, step + STAGES - 1);
#pragma unroll
        for (int depth = 16; depth <= BK; depth += 16) {
            Factors now = next;
            next = depth < BK ? load_factors(stage.a, stage.b, depth)
                              : enter_step(stages[(step + 1) % STAGES]);
            multiply_factors(sums, now);
        }
    }
    store_sums(p, sums, corner);
}

static void launch_tuned(const Problem *p) {
    launch_with_stages(matmul_tuned, p);
}
