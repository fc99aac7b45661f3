// A model wrote this from the chapter alone, without seeing the solution.
#include <mma.h>

#include "common.h"

using namespace nvcuda;

__global__ void multiply_kernel(const half *a, const half *b, float *out, int k, int n) {
    int top = blockIdx.y * 32, left = blockIdx.x * 32;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_part[2];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b_part[2];
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[2][2];
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            wmma::fill_fragment(sums[i][j], 0);
    for (int start = 0; start < k; start += 16) {
        for (int i = 0; i < 2; i++) {
            wmma::load_matrix_sync(a_part[i], &a[(top + 16 * i) * k + start], k);
            wmma::load_matrix_sync(b_part[i], &b[start * n + left + 16 * i], n);
        }
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
                wmma::mma_sync(sums[i][j], a_part[i], b_part[j], sums[i][j]);
    }
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            wmma::store_matrix_sync(&out[(top + 16 * i) * n + left + 16 * j], sums[i][j], n,
                                    wmma::mem_row_major);
}

void multiply(const half *a, const half *b, float *out, int m, int k, int n) {
    multiply_kernel<<<dim3(n / 32, m / 32), 32>>>(a, b, out, k, n);
    CUDA_CHECK_LAUNCH();
}
