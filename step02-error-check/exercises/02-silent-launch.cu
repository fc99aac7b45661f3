// 02-silent-launch: a status that lies (find the bug, about 15 minutes, 10 points)
//
// take_roots replaces n floats in device memory by their square roots, in one block of n threads.
// Its users complain that it reports success for 2000 values and leaves them as they were, and that
// it then reports an error for 10 values, where nothing is wrong.
//
// Fix it so that it returns the truth about its own launch, and never ends the program:
//   - if CUDA refuses the launch, that error (keep the single block: 2000 should be an error);
//   - if the kernel fails while it runs, that error;
//   - otherwise cudaSuccess, with the roots in place, even if some earlier call of the caller's
//     failed and nobody read its error.
//
// Check it with `make homework`. Stuck? `make hint EX=02-silent-launch`.
#include "common.h"

#include <assert.h>

__global__ void root_kernel(float *values) {
    int i = threadIdx.x;
    assert(values[i] >= 0.0f); // A failed assert stops the kernel with cudaErrorAssert.
    values[i] = sqrtf(values[i]);
}

cudaError_t take_roots(float *d_values, int n) {
    cudaError_t status = cudaGetLastError();
    root_kernel<<<1, n>>>(d_values);
    return status;
}
