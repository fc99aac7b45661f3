// The edges are handled before the main loop, which then loads its tiles without any test.
#pragma once
#include "fragments.cuh"
#include "grid.cuh"

// WIDTH is the number of floats in one access to global memory: 4 or 1.
template <int BM, int BN, int BK, int TM, int TN, int WIDTH> struct Tiling {
    static const int WM = 4 * TM, WN = 8 * TN, THREADS = BM * BN / (TM * TN);
    static const int A_FLOATS = BM * BK / THREADS, B_FLOATS = BK * BN / THREADS;

    struct __align__(16) Tiles {
        float a[BK][BM + 4], b[BK][BN];
    };

    struct __align__(16) Prefetch {
        float a[A_FLOATS], b[B_FLOATS];
        const float *a_from[A_FLOATS], *b_from; // where the next fetch reads
    };

    // Which column of b and out belongs to place x of the tile. With WIDTH 1, a lane's four places
    // stand for columns that are 8 apart, so that neighbouring lanes store neighbouring floats.
    static __device__ unsigned column_at(unsigned x) {
        return WIDTH == 4 ? x : x / 32 * 32 + x % 4 * 8 + x % 32 / 4;
    }

    // Fetches `length` columns of a and rows of b, and moves the pointers past them.
    static __device__ void fetch(Prefetch *next, size_t n, unsigned length) {
        unsigned at = WIDTH * threadIdx.x;
        for (int i = 0; i < A_FLOATS; i += WIDTH) {
            if (length == BK || at % BK < length) copy_floats<WIDTH>(&next->a[i], next->a_from[i]);
            next->a_from[i] += length;
        }
        for (int i = 0; i < B_FLOATS; i += WIDTH)
            if (length == BK || at / BN + i * THREADS / BN < length)
                copy_floats<WIDTH>(&next->b[i], next->b_from + i * THREADS / BN * n);
        next->b_from += length * n;
    }

    static __device__ void fill(Tiles *tiles, const Prefetch *next) {
        unsigned at = WIDTH * threadIdx.x;
        for (int i = 0; i < A_FLOATS; i += WIDTH)
            for (int j = 0; j < WIDTH; j++)
                tiles->a[at % BK + j][at / BK + i * THREADS / BK] = next->a[i + j];
        for (int i = 0; i < B_FLOATS; i += WIDTH)
            copy_floats<WIDTH>(&tiles->b[at / BN + i * THREADS / BN][at % BN], &next->b[i]);
    }

    // Computes this block's tile of out, from the first `length` columns of a and rows of b.
    static __device__ __forceinline__ void multiply(const float *a, const float *b, float *out,
                                                    size_t m, size_t k, size_t n, size_t length) {
        __shared__ Tiles tiles[2];
        size_t top = (size_t)blockIdx.y * BM, left = (size_t)blockIdx.x * BN;
        unsigned rows = min(m - top, (size_t)BM), cols = min(n - left, (size_t)BN);
        unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32, at = WIDTH * threadIdx.x;
        unsigned row = warp / (BN / WN) * WM + lane / 8 * 4;
        unsigned col = warp % (BN / WN) * WN + lane % 8 * 4;

        // Past the last row or column, a thread reads the last one again. Such sums are not stored.
        Prefetch next = {};
        for (int i = 0; i < A_FLOATS; i += WIDTH)
            next.a_from[i] = &a[(top + min(at / BK + i * THREADS / BK, rows - 1)) * k + at % BK];
        next.b_from = &b[at / BN * n + left + min(column_at(at % BN), cols - WIDTH)];

        // The partly filled step comes first, while `next` still holds zeros.
        __align__(16) float sums[TM][TN] = {}, a_fragment[2][TM], b_fragment[2][TN];
        fetch(&next, n, (length - 1) % BK + 1);
        fill(&tiles[0], &next);
        __syncthreads();
        load_fragment<TM>(a_fragment[0], &tiles[0].a[0][row], 16);
        load_fragment<TN>(b_fragment[0], &tiles[0].b[0][col], 32);

        int now = 0;
        for (unsigned steps = ceil_div(length, BK); steps > 0; steps--) {
            if (steps > 1) fetch(&next, n, BK);
#pragma unroll
            for (int depth = 0; depth < BK; depth++) {
                if (depth == BK - 1) {
                    now ^= 1;
                    fill(&tiles[now], &next);
                    __syncthreads();
                }
                int ahead = (depth + 1) % BK;
                load_fragment<TN>(b_fragment[ahead % 2], &tiles[now].b[ahead][col], 32);
                load_fragment<TM>(a_fragment[ahead % 2], &tiles[now].a[ahead][row], 16);
                add_outer_product<TM, TN>(sums, a_fragment[depth % 2], b_fragment[depth % 2]);
            }
        }

        out += top * n + left;
#pragma unroll
        for (int i = 0; i < TM; i++)
#pragma unroll
            for (int j = 0; j < TN; j += WIDTH) {
                unsigned y = row + i / 4 * 16 + i % 4, x = column_at(col + j / 4 * 32 + j % 4);
                if (y < rows && x < cols) copy_floats<WIDTH>(&out[y * n + x], &sums[i][j]);
            }
    }
};

template <typename T>
__global__ void __launch_bounds__(T::THREADS, 2)
    matmul_ragged(const float *a, const float *b, float *out, size_t m, size_t k, size_t n) {
    T::multiply(a, b, out, m, k, n, k);
}

static void launch_ragged(const Problem *p) {
    typedef Tiling<128, 128, 16, 8, 8, 4> Wide;
    typedef Tiling<128, 128, 16, 8, 8, 1> Narrow;
    bool aligned = p->k % 4 == 0 && p->n % 4 == 0;
    launch_grid(aligned ? matmul_ragged<Wide> : matmul_ragged<Narrow>, Wide::THREADS, p, 128, 128);
}
