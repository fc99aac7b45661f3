// TMA stores the results too, while the warps go on to their next tile.
#include "5-persistent.cuh"

struct RingAndBoxes {
    Ring ring;
    __align__(1024) half boxes[WARPS][2][16][BOX_COLS]; // each warp fills its two in turn
};

static __device__ void store_by_tma(const Product &p, Sums &sums, Corner corner,
                                    half boxes[2][16][BOX_COLS]) {
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
#pragma unroll
    for (int number = 0; number < BN / BOX_COLS; number++) {
        if (lane == 0) wait_for_box_stores<1>(); // TMA has read this box's earlier contents
        __syncwarp();
#pragma unroll
        for (int j = 0; j < BOX_COLS / 8; j++)
            for (int i = 0; i < 2; i++) {
                const float *pair = &sums[number * BOX_COLS / 8 + j][2 * i];
                *(half2 *)swizzled(boxes[number % 2], 8 * i + lane / 4, 8 * j + lane % 4 * 2) =
                    __floats2half2_rn(pair[0], pair[1]);
            }
        fence_shared_stores();
        __syncwarp();
        if (lane == 0)
            store_box(&p.out_map, 0, corner.row + 16 * warp, corner.col + number * BOX_COLS,
                      boxes[number % 2]);
    }
}

__global__ void __launch_bounds__(THREADS + WARP) matmul_tuned(const __grid_constant__ Product p) {
    extern __shared__ RingAndBoxes shared[];
    init_ring(shared->ring);

    unsigned turn = 0;
    if (threadIdx.x == PRODUCER) {
        for (int tile = blockIdx.x; tile < p.down * p.across; tile += gridDim.x)
            produce(shared->ring, p, corner_by_bands(p, tile), turn);
    } else if (threadIdx.x < THREADS) {
        for (int tile = blockIdx.x; tile < p.down * p.across; tile += gridDim.x) {
            Sums sums = {};
            consume(shared->ring, p, sums, turn);
            store_by_tma(p, sums, corner_by_bands(p, tile), shared->boxes[threadIdx.x / WARP]);
        }
        wait_for_box_stores<0>(); // shared memory ends with the block
    }
}

static void launch_tuned(const Problem *p) {
    launch_product(matmul_tuned, persistent_blocks(p), THREADS + WARP, sizeof(RingAndBoxes), p);
}
