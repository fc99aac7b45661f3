// 17-phases: a ring whose stages are used too early (find the bug, about 35 minutes, 10 points)
//
// multiply should set out, m x n floats, to the product of a, m x k, and the transpose of b, n x k.
// a and b are halves. All three are in device memory. m and k are multiples of 64, and n of 128, up
// to 1024. A producer warp fills a ring of two stages, and one warpgroup multiplies.
//
// There are three things to fix, all in the kernel. Add no __syncthreads.
//
// Check it with `make homework`. Stuck? `make hint EX=17-phases`.
#include "common.h"
#include "ptx.h"
#include "tensor_map.h"

const int BM = 64, BN = 128, BK = BOX_COLS, WARPGROUP = 128;

struct __align__(1024) Stage {
    half a[BM][BK], b[BN][BK];
};

const int STAGES = 2;

struct Ring {
    Stage stages[STAGES];
    uint64_t full[STAGES], empty[STAGES];
};

__global__ void multiply_kernel(const __grid_constant__ CUtensorMap a,
                                const __grid_constant__ CUtensorMap b, float *out, int steps,
                                int n) {
    extern __shared__ Ring ring[];
    int top = blockIdx.y * BM, left = blockIdx.x * BN, lane = threadIdx.x % 32;
    if (threadIdx.x < STAGES) {
        init_barrier(&ring->full[threadIdx.x], 1);
        init_barrier(&ring->empty[threadIdx.x], 4); // one arrival from each consumer warp
    }
    __syncthreads();

    for (int step = 0; threadIdx.x == WARPGROUP && step < steps; step++) {
        int s = step % STAGES;
        if (step >= STAGES) wait_for_phase(&ring->empty[s], step / STAGES - 1);
        arrive_expecting(&ring->full[s], (BM + BN) * BK);
        load_box(ring->stages[s].a, &a, 0, top, step * BK, &ring->full[s]);
        load_box(ring->stages[s].b, &b, 0, left, step * BK, &ring->full[s]);
    }
    if (threadIdx.x >= WARPGROUP) return;

    float sums[BN / 8][4] = {};
    for (int step = 0; step < steps; step++) {
        int s = step % STAGES;
        wait_for_phase(&ring->full[s], step);
        fence_wgmma();
        for (int depth = 0; depth < BK; depth += 16)
            wgmma(sums, descriptor_of(&ring->stages[s].a[0][depth]),
                  descriptor_of(&ring->stages[s].b[0][depth]));
        commit_wgmma();
        if (lane == 0) arrive(&ring->empty[s]);
    }
    wait_for_sums<0>(sums);

    int row = top + threadIdx.x / 32 * 16 + lane / 4, col = left + lane % 4 * 2;
    for (int j = 0; j < BN / 8; j++)
        for (int i = 0; i < 4; i++)
            out[(row + i / 2 * 8) * n + col + 8 * j + i % 2] = sums[j][i];
}

void multiply(const half *a, const half *b, float *out, int m, int k, int n) {
    CUDA_CHECK(cudaFuncSetAttribute(multiply_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    sizeof(Ring)));
    multiply_kernel<<<dim3(n / BN, m / BM), WARPGROUP + 32, sizeof(Ring)>>>(
        tensor_map_of(a, 1, m, k, BM), tensor_map_of(b, 1, n, k, BN), out, k / BK, n);
    CUDA_CHECK_LAUNCH();
}
