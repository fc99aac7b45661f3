// 16-plain-product: a product with b not transposed (write it, about 40 minutes, 10 points)
//
// Write multiply, which sets out, m x n, to the product of a, m x k, and b, k x n. Unlike the
// chapter's b, this one is not transposed. All three are row-major, in device memory. a and b are
// halves, and out is floats. m, k and n are multiples of 32, up to 512.
//
// The tensor cores must do the products, through wmma or mma. At m = n = 128 and k = 64, your
// kernels must cost at most 0.3 load sectors per 32 multiply-adds. (The chapter's `wmma` costs 0.5,
// or 64 per 4096.)
//
// Check it with `make homework`. Stuck? `make hint EX=16-plain-product`.
#include <mma.h>

#include "common.h"

using namespace nvcuda;

__global__ void multiply_kernel(const half *a, const half *b, float *out, int k, int n) {
    // BEGIN SOLUTION
    int row = blockIdx.y * 32, col = blockIdx.x * 32;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left[2];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right[2];
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
    for (int i = 0; i < 4; i++)
        wmma::fill_fragment(sums[i], 0);
    for (int start = 0; start < k; start += 16) {
        for (int i = 0; i < 2; i++) {
            wmma::load_matrix_sync(left[i], &a[(row + 16 * i) * k + start], k);
            wmma::load_matrix_sync(right[i], &b[start * n + col + 16 * i], n);
        }
        for (int i = 0; i < 4; i++)
            wmma::mma_sync(sums[i], left[i / 2], right[i % 2], sums[i]);
    }
    for (int i = 0; i < 4; i++) {
        float *corner = &out[(row + i / 2 * 16) * n + col + i % 2 * 16];
        wmma::store_matrix_sync(corner, sums[i], n, wmma::mem_row_major);
    }
    // STARTER: // TODO: compute this block's part of out.
    // END SOLUTION
}

void multiply(const half *a, const half *b, float *out, int m, int k, int n) {
    // BEGIN SOLUTION
    multiply_kernel<<<dim3(n / 32, m / 32), 32>>>(a, b, out, k, n);
    CUDA_CHECK_LAUNCH();
    // STARTER: // TODO: launch the kernel.
    // END SOLUTION
}
