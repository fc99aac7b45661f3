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
    // BEGIN SOLUTION
    __shared__ Stage stage;
    __shared__ uint64_t full;
    int matrix = blockIdx.z, top = blockIdx.y * BM, left = blockIdx.x * BN;
    if (threadIdx.x == 0) init_barrier(&full, 1);
    __syncthreads();

    float sums[BN / 8][4] = {};
    for (int step = 0; step * BK < k; step++) {
        if (threadIdx.x == 0) {
            arrive_expecting(&full, sizeof stage);
            load_box(stage.a, &a, matrix, top, step * BK, &full);
            load_box(stage.b, &b, matrix, left, step * BK, &full);
        }
        wait_for_phase(&full, step);
        fence_wgmma();
        for (int depth = 0; depth < BK; depth += 16)
            wgmma(sums, descriptor_of(&stage.a[0][depth]), descriptor_of(&stage.b[0][depth]));
        commit_wgmma();
        wait_for_sums<0>(sums);
        __syncthreads();
    }

    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int j = 0; j < BN / 8; j++)
        for (int i = 0; i < 4; i++) {
            int row = top + 16 * warp + lane / 4 + i / 2 * 8;
            int col = left + 8 * j + lane % 4 * 2 + i % 2;
            if (row < m && col < n) out[(matrix * m + row) * n + col] = sums[j][i];
        }
    // STARTER: // TODO: compute this block's tile of one of the products.
    // END SOLUTION
}

void multiply_batch(const half *a, const half *b, float *out, int batch, int m, int k, int n) {
    // BEGIN SOLUTION
    dim3 grid((n + BN - 1) / BN, (m + BM - 1) / BM, batch);
    CUtensorMap a_map = tensor_map_of(a, batch, m, k, BM),
                b_map = tensor_map_of(b, batch, n, k, BN);
    batch_kernel<<<grid, WARPGROUP>>>(a_map, b_map, out, m, k, n);
    CUDA_CHECK_LAUNCH();
    // STARTER: // TODO: make the tensor maps, and launch the kernel.
    // END SOLUTION
}
