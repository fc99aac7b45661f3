// No single kernel suits every shape. So choose the kernel, its tile and the slices of k by shape.
#include "matrix_vector.cuh"
#include "split_k.cuh"
#include "vector_matrix.cuh"

typedef struct {
    Kernel *kernel;
    dim3 block;
    size_t bm, bn;   // one block's tile of out
    double slowdown; // the time of a multiply-add, compared with that in a tile of 64 x 128
    unsigned slices;
} Plan;

template <int BM, int BN, int BK, int TM, int TN>
static Plan tiled_plan(bool aligned, double slowdown) {
    typedef Tiling<BM, BN, BK, TM, TN, 4> Wide;
    typedef Tiling<BM, BN, BK, TM, TN, 1> Narrow;
    Kernel *kernel = aligned ? matmul_slices<Wide> : matmul_slices<Narrow>;
    return Plan{kernel, dim3(Wide::THREADS), BM, BN, slowdown, 1};
}

static size_t tile_count(Plan plan, size_t m, size_t n) {
    return ceil_div(m, plan.bm) * ceil_div(n, plan.bn);
}

// Estimates the time of the busiest SM, in multiply-adds. The constants were fitted on an H200.
static double estimate(Plan plan, size_t m, size_t k, size_t n, size_t sms) {
    size_t blocks = ceil_div(tile_count(plan, m, n) * plan.slices, sms);
    double per_term = blocks * plan.bm * plan.bn * plan.slowdown + 1600; // plus waiting for loads
    double terms = slice_length(k, plan.slices) + 20;                    // plus storing the tile
    double second_launch = plan.slices > 1 ? 88000 + 43.0 * plan.slices * m * n / sms : 0;
    return per_term * terms + second_launch;
}

// The vector kernels are memory-bound, so they only need enough blocks to keep every SM loading.
static Plan vector_plan(size_t m, size_t k, size_t n, size_t sms) {
    unsigned group = group_size(k, 32), rows = SUM_THREADS / group;
    Plan along_a = {matrix_vector, dim3(group, rows), rows, 1, 1, 1};
    Plan along_b = {vector_matrix, dim3(SUM_THREADS / 4, 4), 1, SUM_THREADS / 4, 1, 1};
    Plan plan = n <= 2 ? along_a : along_b;
    size_t shortest_slice = n <= 2 ? 1024 : 64;
    size_t wanted = ceil_div(4 * sms, tile_count(plan, m, n));
    plan.slices = usable_slices(k, min(wanted, ceil_div(k, shortest_slice)));
    return plan;
}

static Plan choose_plan(size_t m, size_t k, size_t n) {
    size_t sms = device_attribute(cudaDevAttrMultiProcessorCount);
    if (m == 1 || n <= 2) return vector_plan(m, k, n, sms);

    bool aligned = k % 4 == 0 && n % 4 == 0;
    Plan plans[] = {
        tiled_plan<128, 256, 8, 8, 16>(aligned, 0.96), tiled_plan<64, 128, 16, 8, 8>(aligned, 1.0),
        tiled_plan<64, 64, 16, 8, 4>(aligned, 1.1),    tiled_plan<32, 32, 16, 4, 4>(aligned, 1.5),
        tiled_plan<16, 64, 16, 4, 4>(aligned, 2.0),
    };
    Plan best = plans[0];
    for (Plan plan : plans) {
        size_t most_slices = min(ceil_div(32 * sms, tile_count(plan, m, n)), ceil_div(k, 32));
        for (size_t slices = 1; slices <= most_slices; slices += 1 + slices / 4) {
            plan.slices = usable_slices(k, slices);
            if (estimate(plan, m, k, n, sms) < estimate(best, m, k, n, sms)) best = plan;
        }
    }
    return best;
}

// The device memory that launch_tuned needs for the slices' results.
static size_t workspace_bytes(size_t m, size_t k, size_t n) {
    unsigned slices = choose_plan(m, k, n).slices;
    return slices > 1 ? slices * m * n * sizeof(float) : 0;
}

static void launch_tuned(const Problem *p) {
    Plan plan = choose_plan(p->m, p->k, p->n);
    Problem parts = *p;
    if (plan.slices > 1) parts.out = p->workspace;
    launch_grid(plan.kernel, plan.block, &parts, plan.bm, plan.bn, plan.slices);
    if (plan.slices > 1) launch_add_slices(p, plan.slices);
}
