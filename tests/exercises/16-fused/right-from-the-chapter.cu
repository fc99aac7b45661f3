// A model wrote this from the chapter alone, without seeing the solution.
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

    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int piece = 0; piece < 2; piece++) {
        int col = left + warp % 2 * 16 + piece * 8 + lane % 4 * 2;
        for (int lower = 0; lower < 2; lower++) {
            int row = top + warp / 2 * 16 + lower * 8 + lane / 4;
            if (row >= m) continue;
            half2 pair;
            pair.x = __float2half(fmaxf(0.0f, sums[piece][2 * lower] + bias[col]));
            pair.y = __float2half(fmaxf(0.0f, sums[piece][2 * lower + 1] + bias[col + 1]));
            *(half2 *)&out[row * n + col] = pair;
        }
    }
}

void dense_layer(const half *a, const half *b, const float *bias, half *out, int m, int k, int n) {
    layer_kernel<<<dim3(n / TILE, (m + TILE - 1) / TILE), THREADS>>>(a, b, bias, out, m, k, n);
    CUDA_CHECK_LAUNCH();
}
