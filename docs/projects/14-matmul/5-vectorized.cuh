// Every load moves four floats. For that, the tile of a is stored transposed.
#include "fragments.cuh"
#include "grid.cuh"

namespace vectorized {

const int BM = 128, BN = 128, BK = 16, TM = 8, TN = 8;
const int THREADS = BM * BN / (TM * TN);

struct __align__(16) Tiles {
    float a[BK][BM + 4]; // transposed, and padded against bank conflicts
    float b[BK][BN];
};

__global__ void __launch_bounds__(THREADS, 2)
    matmul(const float *a, const float *b, float *out, size_t m, size_t k, size_t n) {
    __shared__ Tiles tiles;
    size_t top = (size_t)blockIdx.y * BM, left = (size_t)blockIdx.x * BN;
    unsigned row = threadIdx.x / (BN / TN) * TM, col = threadIdx.x % (BN / TN) * TN;

    __align__(16) float sums[TM][TN] = {}, four[4], a_fragment[TM], b_fragment[TN];
    for (size_t start = 0; start < k; start += BK) {
#pragma unroll
        for (int i = 0; i < BM * BK; i += 4 * THREADS) {
            unsigned y = (i + 4 * threadIdx.x) / BK, x = (i + 4 * threadIdx.x) % BK;
            load4_or_zero(four, a, m, k, top + y, start + x);
            for (int j = 0; j < 4; j++)
                tiles.a[x + j][y] = four[j];
        }
#pragma unroll
        for (int i = 0; i < BK * BN; i += 4 * THREADS) {
            unsigned y = (i + 4 * threadIdx.x) / BN, x = (i + 4 * threadIdx.x) % BN;
            load4_or_zero(four, b, k, n, start + y, left + x);
            copy_floats<4>(&tiles.b[y][x], four);
        }
        __syncthreads();

#pragma unroll
        for (int depth = 0; depth < BK; depth++) {
            load_fragment<TM>(a_fragment, &tiles.a[depth][row], 4);
            load_fragment<TN>(b_fragment, &tiles.b[depth][col], 4);
            add_outer_product<TM, TN>(sums, a_fragment, b_fragment);
        }
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < TM; i++)
        for (int j = 0; j < TN; j += 4)
            store4_inside(&sums[i][j], out, m, n, top + row + i, left + col + j);
}

static void launch(const Problem *p) {
    launch_grid(matmul, THREADS, p, BM, BN);
}

} // namespace vectorized
