// Double buffering: the next tiles and the next fragments are loaded while these are multiplied.
#include "fragments.cuh"
#include "grid.cuh"

namespace buffered {

const int BM = 128, BN = 128, BK = 16, TM = 8, TN = 8;
const int WM = 4 * TM, WN = 8 * TN;
const int THREADS = BM * BN / (TM * TN);

struct __align__(16) Tiles {
    float a[BK][BM + 4], b[BK][BN];
};

// One thread's part of the next tiles. It waits in registers, between global and shared memory.
struct __align__(16) Prefetch {
    float a[BM * BK / THREADS], b[BK * BN / THREADS];
};

static __device__ void fetch(Prefetch *next, const float *a, const float *b, size_t m, size_t k,
                             size_t n, size_t start) {
    size_t top = (size_t)blockIdx.y * BM, left = (size_t)blockIdx.x * BN;
#pragma unroll
    for (int i = 0; i < BM * BK / THREADS; i += 4) {
        unsigned at = i * THREADS + 4 * threadIdx.x;
        load4_or_zero(&next->a[i], a, m, k, top + at / BK, start + at % BK);
    }
#pragma unroll
    for (int i = 0; i < BK * BN / THREADS; i += 4) {
        unsigned at = i * THREADS + 4 * threadIdx.x;
        load4_or_zero(&next->b[i], b, k, n, start + at / BN, left + at % BN);
    }
}

static __device__ void fill(Tiles *tiles, const Prefetch *next) {
    for (int i = 0; i < BM * BK / THREADS; i += 4) {
        unsigned at = i * THREADS + 4 * threadIdx.x;
        for (int j = 0; j < 4; j++)
            tiles->a[at % BK + j][at / BK] = next->a[i + j];
    }
    for (int i = 0; i < BK * BN / THREADS; i += 4) {
        unsigned at = i * THREADS + 4 * threadIdx.x;
        copy_floats<4>(&tiles->b[at / BN][at % BN], &next->b[i]);
    }
}

__global__ void __launch_bounds__(THREADS, 2)
    matmul(const float *a, const float *b, float *out, size_t m, size_t k, size_t n) {
    __shared__ Tiles tiles[2];
    size_t top = (size_t)blockIdx.y * BM, left = (size_t)blockIdx.x * BN;
    unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    unsigned row = warp / (BN / WN) * WM + lane / 8 * 4;
    unsigned col = warp % (BN / WN) * WN + lane % 8 * 4;

    __align__(16) float sums[TM][TN] = {}, a_fragment[2][TM], b_fragment[2][TN];
    Prefetch next;
    fetch(&next, a, b, m, k, n, 0);
    fill(&tiles[0], &next);
    __syncthreads();
    load_fragment<TM>(a_fragment[0], &tiles[0].a[0][row], 16);
    load_fragment<TN>(b_fragment[0], &tiles[0].b[0][col], 32);

    int now = 0;
    for (size_t start = 0; start < k; start += BK) {
        if (start + BK < k) fetch(&next, a, b, m, k, n, start + BK);
#pragma unroll
        for (int depth = 0; depth < BK; depth++) {
            if (depth == BK - 1) { // the next fragments belong to the next tiles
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

#pragma unroll
    for (int i = 0; i < TM; i++)
        for (int j = 0; j < TN; j += 4)
            store4_inside(&sums[i][j], out, m, n, top + row + i / 4 * 16 + i % 4,
                          left + col + j / 4 * 32);
}

static void launch(const Problem *p) {
    launch_grid(matmul, THREADS, p, BM, BN);
}

} // namespace buffered
