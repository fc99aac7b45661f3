// 16-fused: a fused bias and activation (go further, about 40 minutes, 10 points)
//
// A dense layer of a neural network is a product, a bias for each column, and an activation:
//
//     out[row][col] = max(0, bias[col] + the sum, over i, of a[row][i] * b[col][i])
//
// a is m x k, b is n x k and out is m x n, all halves in device memory. bias has n floats. m is
// from 1 to 512, and k and n are multiples of 32, up to 512. Round only once, at the end.
//
// The kernel below already computes the sums. Finish it, so that one kernel does the whole layer.
// At m = k = n = 64 it must cost at most 4.5 store sectors per 32 outputs, so store two halves at a
// time.
//
// Check it with `make homework`. Stuck? `make hint EX=16-fused`.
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

// Each thread copies 8 halves. Below the last of the `rows` they are 0.
__device__ void copy_tile(Tile tile, const half *corner, int rows, int k) {
    int y = threadIdx.x / 4, x = threadIdx.x % 4 * 8;
    *(uint4 *)&tile[y][x] = y < rows ? *(const uint4 *)&corner[y * k + x] : make_uint4(0, 0, 0, 0);
}

__global__ void layer_kernel(const half *a, const half *b, const float *bias, half *out, int m,
                             int k, int n) {
    __shared__ __align__(16) Tile a_tile, b_tile;
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    float sums[2][4] = {};
    for (int start = 0; start < k; start += TILE) {
        copy_tile(a_tile, &a[top * k + start], m - top, k);
        copy_tile(b_tile, &b[left * k + start], TILE, k);
        __syncthreads();
        multiply_tiles(sums, a_tile, b_tile);
        __syncthreads();
    }

    // BEGIN SOLUTION
    int lane = threadIdx.x % 32;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++) {
            int row = top + threadIdx.x / 64 * 16 + 8 * i + lane / 4;
            int col = left + threadIdx.x / 32 % 2 * 16 + 8 * j + lane % 4 * 2;
            float low = fmaxf(sums[j][2 * i] + bias[col], 0);
            float high = fmaxf(sums[j][2 * i + 1] + bias[col + 1], 0);
            if (row < m) *(half2 *)&out[row * n + col] = __floats2half2_rn(low, high);
        }
    // STARTER: // TODO: add the bias, apply the activation, and store this lane's part of out.
    // END SOLUTION
}

void dense_layer(const half *a, const half *b, const float *bias, half *out, int m, int k, int n) {
    layer_kernel<<<dim3(n / TILE, (m + TILE - 1) / TILE), THREADS>>>(a, b, bias, out, m, k, n);
    CUDA_CHECK_LAUNCH();
}
