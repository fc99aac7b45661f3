// A thread computes 8 x 8 elements in its registers, and uses each float that it loads 8 times.
#include "grid.cuh"

namespace registers {

const int BM = 128, BN = 128; // a block computes BM x BN elements of out,
const int BK = 16;            // and moves along k in steps of BK
const int TM = 8, TN = 8;     // a thread computes TM x TN of those elements
const int THREADS = BM * BN / (TM * TN);

__global__ void __launch_bounds__(THREADS, 2)
    matmul(const float *a, const float *b, float *out, size_t m, size_t k, size_t n) {
    __shared__ float a_tile[BM][BK], b_tile[BK][BN];
    size_t top = (size_t)blockIdx.y * BM, left = (size_t)blockIdx.x * BN;
    unsigned row = threadIdx.x / (BN / TN) * TM, col = threadIdx.x % (BN / TN) * TN;

    float sums[TM][TN] = {};
    for (size_t start = 0; start < k; start += BK) {
#pragma unroll
        for (int i = 0; i < BM * BK; i += THREADS) {
            unsigned y = (i + threadIdx.x) / BK, x = (i + threadIdx.x) % BK;
            a_tile[y][x] = element_or_zero(a, m, k, top + y, start + x);
        }
#pragma unroll
        for (int i = 0; i < BK * BN; i += THREADS) {
            unsigned y = (i + threadIdx.x) / BN, x = (i + threadIdx.x) % BN;
            b_tile[y][x] = element_or_zero(b, k, n, start + y, left + x);
        }
        __syncthreads();

        for (int depth = 0; depth < BK; depth++) {
            float a_fragment[TM], b_fragment[TN];
            for (int i = 0; i < TM; i++)
                a_fragment[i] = a_tile[row + i][depth];
            for (int j = 0; j < TN; j++)
                b_fragment[j] = b_tile[depth][col + j];
            for (int i = 0; i < TM; i++)
                for (int j = 0; j < TN; j++)
                    sums[i][j] += a_fragment[i] * b_fragment[j];
        }
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < TM; i++)
        for (int j = 0; j < TN; j++) {
            size_t y = top + row + i, x = left + col + j;
            if (y < m && x < n) out[y * n + x] = sums[i][j];
        }
}

static void launch(const Problem *p) {
    launch_grid(matmul, THREADS, p, BM, BN);
}

} // namespace registers
