// Both products run on the tensor cores, and the scores go from one to the other in registers.
#pragma once
#include "rows.cuh"

namespace with_mma {

const int GROUPS = 2; // of 16 queries, per warp. Each loaded fragment serves both
const int THREADS = 4 * WARP, QUERIES = 4 * 16 * GROUPS;
template <int SIZE> const int KEYS = 8192 / SIZE; // as many as the registers allow

// It is swizzled as in chapter 16.
template <int ROWS, int SIZE> struct __align__(128) Tile {
    half cells[ROWS][SIZE];
    __device__ half *at(int row, int col) {
        return &cells[row][col ^ (row & 7) * 8];
    }
};

template <int SIZE> struct Tiles {
    Tile<QUERIES, SIZE> q;
    Tile<KEYS<SIZE>, SIZE> k, v;
};

// Starts to copy the rows from `first` on, as one group of copies.
template <int ROWS, int SIZE>
static __device__ void start_tile(Tile<ROWS, SIZE> &tile, const half *matrix, int first,
                                  int length) {
    int y = threadIdx.x / (SIZE / 8), x = threadIdx.x % (SIZE / 8) * 8;
    const half *from = &matrix[(first + y) * SIZE + x];
#pragma unroll
    for (int down = 0; down < ROWS; down += THREADS / (SIZE / 8))
        copy_async(tile.at(y, x) + down * SIZE, from + down * SIZE, first + y + down < length);
    commit_copies();
}

// Scores the tile's keys for the warp's queries. `top` is the first of those in the tile.
template <int SIZE>
static __device__ void score(float scores[GROUPS][KEYS<SIZE> / 8][4], Tiles<SIZE> &tiles, int top) {
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int depth = 0; depth < SIZE; depth += 16) {
        uint32_t q[GROUPS][4], k[4];
        for (int g = 0; g < GROUPS; g++)
            load_matrices(q[g],
                          tiles.q.at(lane % 16, depth + lane / 16 * 8) + (top + 16 * g) * SIZE);
#pragma unroll
        for (int j = 0; j < KEYS<SIZE> / 8; j += 2) {
            load_matrices(k, tiles.k.at(lane / 16 * 8 + lane % 8, depth + lane / 8 % 2 * 8) +
                                 8 * j * SIZE);
            for (int g = 0; g < GROUPS; g++) {
                mma(scores[g][j], q[g], k[0], k[1]);
                mma(scores[g][j + 1], q[g], k[2], k[3]);
            }
        }
    }
}

// Turns the scores into weights, and adds the weighted values to each row.
template <int SIZE>
static __device__ void mix(Rows<SIZE> rows[GROUPS], float scores[GROUPS][KEYS<SIZE> / 8][4],
                           Tiles<SIZE> &tiles, int query, int key) {
    uint32_t weights[GROUPS][KEYS<SIZE> / 16][4], v[4];
#pragma unroll
    for (int g = 0; g < GROUPS; g++)
        mask(scores[g], query + 16 * g, key);
#pragma unroll
    for (int g = 0; g < GROUPS; g++) {
        weigh(rows[g], scores[g]);
        rescale_mixed(rows[g]);
        round_to_factors(weights[g], scores[g]);
    }
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int i = 0; i < KEYS<SIZE> / 16; i++)
#pragma unroll
        for (int j = 0; j < SIZE / 8; j += 2) {
            load_transposed_matrices(v,
                                     tiles.v.at(lane % 16, 8 * j + lane / 16 * 8) + 16 * i * SIZE);
            for (int g = 0; g < GROUPS; g++) {
                mma(rows[g].mixed[j], weights[g][i], v[0], v[1]);
                mma(rows[g].mixed[j + 1], weights[g][i], v[2], v[3]);
            }
        }
}

template <int SIZE> __global__ void __launch_bounds__(THREADS) attention(Problem all) {
    extern __shared__ __align__(1024) char memory[];
    Tiles<SIZE> &tiles = *(Tiles<SIZE> *)memory;
    Work work = work_of_block(all, QUERIES);
    Problem p = head_of(all, work.head);
    int top = threadIdx.x / WARP * 16 * GROUPS, end = min(work.first + QUERIES, p.length);
    start_tile(tiles.q, p.q, work.first, p.length);

    Rows<SIZE> rows[GROUPS];
    for (int key = 0; key < end; key += KEYS<SIZE>) {
        float scores[GROUPS][KEYS<SIZE> / 8][4] = {};
        start_tile(tiles.k, p.k, key, p.length);
        start_tile(tiles.v, p.v, key, p.length);
        wait_for_copies<0>();
        __syncthreads();
        score(scores, tiles, top);
        mix(rows, scores, tiles, work.first + top, key);
        __syncthreads();
    }
#pragma unroll
    for (int g = 0; g < GROUPS; g++)
        store_rows(p, rows[g], work.first + top + 16 * g);
}

static void launch(const Problem *p) {
    if (p->size == 64)
        launch_with_shared(attention<64>, blocks_for(p, QUERIES), THREADS, sizeof(Tiles<64>), *p);
    else
        launch_with_shared(attention<128>, blocks_for(p, QUERIES), THREADS, sizeof(Tiles<128>), *p);
}

} // namespace with_mma
