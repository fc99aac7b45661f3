// One warp for each 16 x 16 of `out`. It loads its fragments straight from global memory.
#pragma once
#include <mma.h>

#include "problem.h"

using namespace nvcuda;

// b's rows are the columns of the second factor, so that factor is column-major.
typedef wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> FragmentA;
typedef wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> FragmentB;
typedef wmma::fragment<wmma::accumulator, 16, 16, 16, float> FragmentSums;

// wmma loads only whole squares. So at an edge, the warp first builds one with 0s outside.
template <class Fragment>
static __device__ void load_fragment(Fragment &to, const half *matrix, size_t rows, size_t k,
                                     size_t row, size_t col) {
    if (row + 16 <= rows && col + 16 <= k)
        return wmma::load_matrix_sync(to, &matrix[row * k + col], k);

    __shared__ __align__(32) half square[16][16];
    for (int i = threadIdx.x; i < 16 * 16; i += WARP) {
        size_t y = row + i / 16, x = col + i % 16;
        square[i / 16][i % 16] = y < rows && x < k ? matrix[y * k + x] : half(0);
    }
    __syncwarp();
    wmma::load_matrix_sync(to, &square[0][0], 16);
    __syncwarp();
}

// We do not know which lane has which sum, so they go through shared memory to be rounded.
static __device__ void store_fragment(const Problem &p, const FragmentSums &sums, size_t row,
                                      size_t col) {
    __shared__ __align__(32) float squares[THREADS / WARP][16][16];
    float(*square)[16] = squares[threadIdx.x / WARP];
    wmma::store_matrix_sync(&square[0][0], sums, 16, wmma::mem_row_major);
    __syncwarp();
    for (int i = threadIdx.x % WARP; i < 16 * 16; i += WARP) {
        size_t y = row + i / 16, x = col + i % 16;
        if (y < p.m && x < p.n) p.out[y * p.n + x] = __float2half(square[i / 16][i % 16]);
    }
    __syncwarp();
}

__global__ void matmul_wmma(Problem p) {
    Corner corner = block_corner(p, 16, 16);
    FragmentA a;
    FragmentB b;
    FragmentSums sums;
    wmma::fill_fragment(sums, 0);
    for (size_t start = 0; start < p.k; start += 16) {
        load_fragment(a, p.a, p.m, p.k, corner.row, start);
        load_fragment(b, p.b, p.n, p.k, corner.col, start);
        wmma::mma_sync(sums, a, b, sums);
    }
    store_fragment(p, sums, corner.row, corner.col);
}

static void launch_wmma(const Problem *p) {
    matmul_wmma<<<tile_count(p, 16, 16), WARP>>>(*p);
}
