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
    // TODO: compute this block's part of out.
}

void multiply(const half *a, const half *b, float *out, int m, int k, int n) {
    // TODO: launch the kernel.
}
