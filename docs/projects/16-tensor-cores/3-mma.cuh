// The instructions below wmma: ldmatrix and mma.sync. Now we know which lane has which element.
#pragma once
#include "2-tiled.cuh"
#include "ptx.h"

// A warp's sums, in pieces of 16 x 8. Each lane has 4 floats of each piece.
typedef float Sums[WM / 16][WN / 8][4];

// A warp's parts of a and b, 16 deep along k.
struct Factors {
    uint32_t a[WM / 16][4], b[WN / 16][4];
};

template <class Tile>
static __device__ Factors load_factors(Tile &a_tile, Tile &b_tile, int depth) {
    int lane = threadIdx.x % WARP;
    Factors f;
    // The four matrices of a are upper left, lower left, upper right and lower right.
    for (int i = 0; i < WM / 16; i++)
        load_matrices(f.a[i], a_tile.at(warp_row() + 16 * i + lane % 16, depth + lane / 16 * 8));
    // Those of b are upper left, upper right, lower left and lower right: one mma() per pair.
    for (int j = 0; j < WN / 16; j++)
        load_matrices(f.b[j], b_tile.at(warp_col() + 16 * j + lane / 16 * 8 + lane % 8,
                                        depth + lane / 8 % 2 * 8));
    return f;
}

static __device__ void multiply_factors(Sums sums, const Factors &f) {
    for (int i = 0; i < WM / 16; i++)
        for (int j = 0; j < WN / 16; j++) {
            mma(sums[i][2 * j], f.a[i], f.b[j][0], f.b[j][1]);
            mma(sums[i][2 * j + 1], f.a[i], f.b[j][2], f.b[j][3]);
        }
}

template <class Tile> static __device__ void multiply_tiles(Sums sums, Tile &a_tile, Tile &b_tile) {
#pragma unroll
    for (int depth = 0; depth < BK; depth += 16)
        multiply_factors(sums, load_factors(a_tile, b_tile, depth));
}

// In each piece, a lane has two neighbours in row lane / 4, and the two that are 8 rows lower.
static __device__ void store_sums(const Problem &p, Sums sums, Corner corner) {
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int i = 0; i < WM / 8; i++)
#pragma unroll
        for (int j = 0; j < WN / 8; j++) {
            size_t y = corner.row + warp_row() + 8 * i + lane / 4;
            size_t x = corner.col + warp_col() + 8 * j + lane % 4 * 2;
            const float *pair = &sums[i / 2][j][i % 2 * 2];
            if (y < p.m && x < p.n)
                *(half2 *)&p.out[y * p.n + x] = __floats2half2_rn(pair[0], pair[1]);
        }
}

template <class Tile> __global__ void __launch_bounds__(THREADS, 2) matmul_mma(Problem p) {
    __shared__ Tile a_tile, b_tile;
    Corner corner = block_corner(p, BM, BN);
    Sums sums = {};
    for (size_t start = 0; start < p.k; start += BK) {
        copy_tile(a_tile, p.a, p.m, p.k, corner.row, start);
        copy_tile(b_tile, p.b, p.n, p.k, corner.col, start);
        __syncthreads();
        multiply_tiles(sums, a_tile, b_tile);
        __syncthreads();
    }
    store_sums(p, sums, corner);
}

static void launch_mma(const Problem *p) {
    matmul_mma<PaddedTile><<<tile_count(p, BM, BN), THREADS>>>(*p);
}
