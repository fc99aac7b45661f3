// 06-big-index: right until two billion (find the bug, about 20 minutes, 10 points)
//
// The grader runs stamp<<<blocks_for(n, block_size), block_size>>>(d_bytes, n), which should set
// byte i to 1 + i % 251, one thread per byte. blocks_for should give the fewest blocks that cover
// n.
//
// Both have passed every test for years. On a new card, with 5G bytes, they fail. Fix them.
//
// Check it with `make homework`. Stuck? `make hint EX=06-big-index`.
#include "common.h"

size_t blocks_for(size_t n, unsigned block_size) {
    // BEGIN SOLUTION
    return (n + block_size - 1) / block_size;
    // STARTER: unsigned padded = n + block_size - 1;
    // STARTER: return padded / block_size;
    // END SOLUTION
}

__global__ void stamp(unsigned char *bytes, size_t n) {
    // BEGIN SOLUTION
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) bytes[i] = 1 + i % 251;
    // STARTER: int i = blockIdx.x * blockDim.x + threadIdx.x;
    // STARTER: if (i < (long long)n) bytes[i] = 1 + i % 251;
    // END SOLUTION
}
