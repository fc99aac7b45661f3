// A swizzle avoids the bank conflicts, as padding did, and wastes no shared memory.
#pragma once
#include "3-mma.cuh"

// A row has 8 chunks of 8 halves. Chunk c of row r lies at place c ^ (r % 8).
struct __align__(128) SwizzledTile {
    half cells[BM][BK];
    __device__ half *at(int row, int col) {
        return &cells[row][col ^ (row & 7) * 8];
    }
};

static void launch_swizzled(const Problem *p) {
    matmul_mma<SwizzledTile><<<tile_count(p, BM, BN), THREADS>>>(*p);
}
