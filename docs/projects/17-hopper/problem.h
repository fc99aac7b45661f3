// What every version has in common: the tiles, their tensor maps, and the store of the sums.
#pragma once
#include "project.h"
#include "project/half_product.h" // struct Problem, the inputs and the check
#include "ptx.h"
#include "tensor_map.h"

const int BM = 128, BN = 256, BK = BOX_COLS; // a block's tile of out, and its step along k
const int WARP = 32, WARPS = BM / 16;        // each warp has 16 whole rows of that tile
const int THREADS = WARPS * WARP;

// A warp's sums, in pieces of 16 x 8. Each lane has 4 floats of each piece, as for mma().
typedef float Sums[BN / 8][4];

// One step's tiles. TMA swizzles their rows.
struct __align__(1024) Stage {
    half a[BM][BK], b[BN][BK];
};

// The kernels' one parameter.
struct Product {
    CUtensorMap a_map, b_map, out_map;
    half *out;
    int m, n;
    int steps;        // along k
    int down, across; // the tiles of out
};

static inline Product product_of(const Problem *p) {
    return {tensor_map_of(p->a, 1, p->m, p->k, BM),
            tensor_map_of(p->b, 1, p->n, p->k, BN),
            tensor_map_of(p->out, 1, p->m, p->n, 16),
            p->out,
            (int)p->m,
            (int)p->n,
            (int)divide_rounding_up(p->k, BK),
            (int)divide_rounding_up(p->m, BM),
            (int)divide_rounding_up(p->n, BN)};
}

static inline unsigned tile_count(const Problem *p) {
    return divide_rounding_up(p->m, BM) * divide_rounding_up(p->n, BN);
}

static inline void launch_product(void (*kernel)(const Product), unsigned blocks, int threads,
                                  int bytes, const Problem *p) {
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    kernel<<<blocks, threads, bytes>>>(product_of(p));
}

// A position in a matrix.
struct Corner {
    int row, col;
};

static inline __device__ Corner corner_by_rows(const Product &p, int tile) {
    return {tile / p.across * BM, tile % p.across * BN};
}

// One thread calls this. The phase of `full` ends when both tiles have landed.
static inline __device__ void load_stage(Stage &stage, const Product &p, Corner corner, int step,
                                         uint64_t *full) {
    arrive_expecting(full, sizeof stage);
    load_box(stage.a, &p.a_map, 0, corner.row, step * BK, full);
    load_box(stage.b, &p.b_map, 0, corner.col, step * BK, full);
}

static inline __device__ void store_sums(const Product &p, Sums &sums, Corner corner) {
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
#pragma unroll
    for (int j = 0; j < BN / 8; j++)
        for (int i = 0; i < 2; i++) {
            int y = corner.row + 16 * warp + 8 * i + lane / 4,
                x = corner.col + 8 * j + lane % 4 * 2;
            half2 pair = __floats2half2_rn(sums[j][2 * i], sums[j][2 * i + 1]);
            if (y < p.m && x < p.n) *(half2 *)&p.out[(size_t)y * p.n + x] = pair;
        }
}
