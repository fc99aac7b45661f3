// 17-batch: many products in one launch (go further, about 45 minutes, 10 points)
//
// Write multiply_batch. a holds `batch` matrices of m x k, one after another, and b as many of n x
// k. Matrix number i of out, m x n, is matrix i of a times the transpose of matrix i of b. a and b
// are halves, and out is floats. All are in device memory. batch, m and n are from 1 to 500, and k
// is a multiple of 8, up to 512.
//
// TMA must do all the loads, and wgmma the products. One stage is enough. wgmma in common/ptx.h
// also takes float sums[16][4], for 128 columns.
//
// Check it with `make homework`. Stuck? `make hint EX=17-batch`.
#include "common.h"
#include "ptx.h"
#include "tensor_map.h"

const int BM = 64, BN = 128, BK = BOX_COLS, WARPGROUP = 128;

struct __align__(1024) Stage {
    half a[BM][BK], b[BN][BK];
};

__global__ void batch_kernel(const __grid_constant__ CUtensorMap a,
                             const __grid_constant__ CUtensorMap b, float *out, int m, int k,
                             int n) {
    // TODO: compute this block's tile of one of the products.
}

void multiply_batch(const half *a, const half *b, float *out, int batch, int m, int k, int n) {
    // TODO: make the tensor maps, and launch the kernel.
}
