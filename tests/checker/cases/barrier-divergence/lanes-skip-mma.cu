// A guard by thread keeps the lower half of the warp from multiplying.
// BOTH MODES
// SIMULATOR ONLY: it may deadlock
#include <mma.h>

#include "../case.h"

using namespace nvcuda::wmma;

// `a` has 16 rows of 32.
__global__ void square(const half *a, float *c) {
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sums;
    fill_fragment(sums, 0);
    load_matrix_sync(left, a, 32);
    load_matrix_sync(right, a, 32);
    if (threadIdx.x >= 16) mma_sync(sums, left, right, sums); // BUG barrier-divergence
    store_matrix_sync(c, sums, 16, mem_row_major);
}

int main() {
    float *a = on_device(256), *c = on_device(256);
    OK(cudaMemset(a, 0, 256 * sizeof(float)));
    square<<<1, 32>>>((half *)a, c);
    return device_differs(c, 256, 0);
}
