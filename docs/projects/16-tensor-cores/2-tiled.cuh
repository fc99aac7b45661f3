// Tiles in shared memory, and 4 x 4 fragments of sums per warp.
#pragma once
#include "1-wmma.cuh"

// A tile of a or of b. Each row has 16 bytes of padding, against bank conflicts.
struct __align__(32) PaddedTile {
    half cells[BM][BK + 8];
    __device__ half *at(int row, int col) {
        return &cells[row][col];
    }
};

// The block copies 16 bytes per thread at a time. k is a multiple of 8, so each such chunk is
// either wholly inside the matrix, or wholly outside.
template <class Tile>
static __device__ void copy_tile(Tile &tile, const half *matrix, size_t rows, size_t k, size_t top,
                                 size_t left) {
#pragma unroll
    for (int first = 0; first < BM; first += THREADS / (BK / 8)) {
        int y = first + threadIdx.x / (BK / 8), x = threadIdx.x % (BK / 8) * 8;
        uint4 chunk = {0, 0, 0, 0};
        if (top + y < rows && left + x < k)
            chunk = *(const uint4 *)&matrix[(top + y) * k + left + x];
        *(uint4 *)tile.at(y, x) = chunk;
    }
}

__global__ void __launch_bounds__(THREADS, 2) matmul_tiled(Problem p) {
    __shared__ PaddedTile a_tile, b_tile;
    Corner corner = block_corner(p, BM, BN);
    FragmentSums sums[WM / 16][WN / 16];
    for (int i = 0; i < WM / 16; i++)
        for (int j = 0; j < WN / 16; j++)
            wmma::fill_fragment(sums[i][j], 0);

    for (size_t start = 0; start < p.k; start += BK) {
        copy_tile(a_tile, p.a, p.m, p.k, corner.row, start);
        copy_tile(b_tile, p.b, p.n, p.k, corner.col, start);
        __syncthreads();
        for (int depth = 0; depth < BK; depth += 16) {
            FragmentA a[WM / 16];
            FragmentB b[WN / 16];
            for (int i = 0; i < WM / 16; i++)
                wmma::load_matrix_sync(a[i], a_tile.at(warp_row() + 16 * i, depth), BK + 8);
            for (int j = 0; j < WN / 16; j++)
                wmma::load_matrix_sync(b[j], b_tile.at(warp_col() + 16 * j, depth), BK + 8);
            for (int i = 0; i < WM / 16; i++)
                for (int j = 0; j < WN / 16; j++)
                    wmma::mma_sync(sums[i][j], a[i], b[j], sums[i][j]);
        }
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < WM / 16; i++)
#pragma unroll
        for (int j = 0; j < WN / 16; j++)
            store_fragment(p, sums[i][j], corner.row + warp_row() + 16 * i,
                           corner.col + warp_col() + 16 * j);
}

static void launch_tiled(const Problem *p) {
    matmul_tiled<<<tile_count(p, BM, BN), THREADS>>>(*p);
}
