// 16-missing-wait: a pipeline that is usually right (find the bug, about 30 minutes, 10 points)
//
// multiply should set out, m x n floats, to the product of a, m x k, and the transpose of b, n x k.
// a and b are halves. All three are in device memory, and m, k and n are multiples of 32, up to
// 512. It copies the next step's tiles while it multiplies this step's. On its author's GPU it is
// usually right.
//
// There are three things to fix, all in the kernel's loop. Keep the tensor cores, and the copies of
// 16 bytes per thread.
//
// Check it with `make homework`. Stuck? `make hint EX=16-missing-wait`.
#include "common.h"
#include "ptx.h"

#define TILE 32 // a block has 32 x 32 of out, and each of its four warps 16 x 16
#define THREADS 128

typedef half Tile[TILE][TILE + 8];

// Adds this warp's part of the two tiles' product to its two pieces of sums.
__device__ void multiply_tiles(float sums[2][4], Tile a_tile, Tile b_tile) {
    int lane = threadIdx.x % 32, row = threadIdx.x / 64 * 16, col = threadIdx.x / 32 % 2 * 16;
    for (int depth = 0; depth < TILE; depth += 16) {
        uint32_t a[4], b[4];
        load_matrices(a, &a_tile[row + lane % 16][depth + lane / 16 * 8]);
        load_matrices(b, &b_tile[col + lane / 16 * 8 + lane % 8][depth + lane / 8 % 2 * 8]);
        mma(sums[0], a, b[0], b[1]);
        mma(sums[1], a, b[2], b[3]);
    }
}

// Each thread starts to copy 8 halves.
__device__ void start_tile(Tile tile, const half *corner, int k) {
    int y = threadIdx.x / 4, x = threadIdx.x % 4 * 8;
    copy_async(&tile[y][x], &corner[y * k + x], true);
}

__global__ void multiply_kernel(const half *a, const half *b, float *out, int k, int n) {
    __shared__ __align__(16) Tile a_tiles[2], b_tiles[2];
    a += blockIdx.y * TILE * k, b += blockIdx.x * TILE * k;
    start_tile(a_tiles[0], a, k);
    start_tile(b_tiles[0], b, k);
    commit_copies();

    float sums[2][4] = {};
    for (int step = 0; step < k / TILE; step++) {
        int next = step + 1;
        if (next < k / TILE) {
            start_tile(a_tiles[next % 2], a + next * TILE, k);
            start_tile(b_tiles[next % 2], b + next * TILE, k);
            commit_copies();
        }
        wait_for_copies<1>();
        multiply_tiles(sums, a_tiles[step % 2], b_tiles[step % 2]);
    }

    int lane = threadIdx.x % 32;
    int row = blockIdx.y * TILE + threadIdx.x / 64 * 16 + lane / 4;
    int col = blockIdx.x * TILE + threadIdx.x / 32 % 2 * 16 + lane % 4 * 2;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 4; i++)
            out[(row + i / 2 * 8) * n + col + 8 * j + i % 2] = sums[j][i];
}

void multiply(const half *a, const half *b, float *out, int m, int k, int n) {
    multiply_kernel<<<dim3(n / TILE, m / TILE), THREADS>>>(a, b, out, k, n);
    CUDA_CHECK_LAUNCH();
}
