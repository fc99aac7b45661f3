// A matrix of weights times a batch of vectors: chapter 14's tiles, with 4 x 4 sums per thread.
#pragma once
#include "weights.cuh"

const int BM = 32, BN = 64, BK = 32; // a tile's tokens and rows, and the step along the columns
const int TILE_THREADS = (BM / 4) * (BN / 4);

__global__ void matmul(Matrix m, const float *in, float *out, int count) {
    __shared__ __align__(16) float in_tile[BK][BM + 4], weight_tile[BK][BN + 4]; // transposed
    int first_token = blockIdx.y * BM, first_row = blockIdx.x * BN;
    int y = threadIdx.x / (BN / 4) * 4, x = threadIdx.x % (BN / 4) * 4;
    float sums[4][4] = {};

    for (int start = 0; start < m.cols; start += BK) {
        int depth = threadIdx.x % BK, col = start + depth;
        for (int i = threadIdx.x / BK; i < BM; i += TILE_THREADS / BK) {
            int token = first_token + i;
            in_tile[depth][i] = token < count && col < m.cols ? in[token * m.cols + col] : 0;
        }
        for (int i = threadIdx.x / BK; i < BN; i += TILE_THREADS / BK) {
            int row = first_row + i;
            weight_tile[depth][i] = row < m.rows && col < m.cols ? weight_at(m, row, col) : 0;
        }
        __syncthreads();
        if (first_token + y < count)
            for (int k = 0; k < BK; k++)
                for (int i = 0; i < 4; i++)
                    for (int j = 0; j < 4; j++)
                        sums[i][j] += in_tile[k][y + i] * weight_tile[k][x + j];
        __syncthreads();
    }

    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) {
            int token = first_token + y + i, row = first_row + x + j;
            if (token < count && row < m.rows) out[token * m.rows + row] = sums[i][j];
        }
}

static void multiply_batch(Matrix m, const float *in, float *out, int count) {
    dim3 grid(divide_rounding_up(m.rows, BN), divide_rounding_up(count, BM));
    matmul<<<grid, TILE_THREADS>>>(m, in, out, count);
}
