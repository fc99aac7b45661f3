// 01-automaton: life on a ring (go further, about 35 minutes, 10 points)
//
// n cells stand in a ring, so the last is the left neighbour of the first. Each is 0 or 1. In one
// generation, all cells change at once: next_state, below, gives a cell's new state from the old
// states of its left neighbour, itself and its right neighbour. With rule 30:
//
//     0 0 0 1 0 0 0   becomes   0 0 1 1 1 0 0   and then   0 1 1 0 0 1 0
//
// Write evolve, which replaces cells (in host memory, n from 1 to 1024) by their states after so
// many generations (0 or more). Kernels compute every generation, one thread per cell. The link is
// slow, so upload once, download once, and leave the cells on the device in between. Free what you
// allocate.
//
// Check it with `make homework`. Stuck? `make hint EX=01-automaton`.
#include "common.h"

// The three states, read as a binary number, pick one of the rule's eight bits.
__device__ int next_state(int rule, int left, int self, int right) {
    return (rule >> (4 * left + 2 * self + right)) & 1;
}

// BEGIN SOLUTION
__global__ void advance(const int *now, int *next, int n, int rule) {
    int i = threadIdx.x;
    next[i] = next_state(rule, now[(i + n - 1) % n], now[i], now[(i + 1) % n]);
}
// STARTER: // TODO: a kernel that computes one generation.
// END SOLUTION

void evolve(int *cells, int n, int rule, int generations) {
    // BEGIN SOLUTION
    size_t bytes = n * sizeof(int);
    int *d_now, *d_next;
    CUDA_CHECK(cudaMalloc(&d_now, bytes));
    CUDA_CHECK(cudaMalloc(&d_next, bytes));
    CUDA_CHECK(cudaMemcpy(d_now, cells, bytes, cudaMemcpyHostToDevice));

    // Launches run one after another, so each sees all that the last one wrote.
    for (int generation = 0; generation < generations; generation++) {
        advance<<<1, n>>>(d_now, d_next, n, rule);
        CUDA_CHECK_LAUNCH();
        int *d_spare = d_now;
        d_now = d_next;
        d_next = d_spare;
    }

    CUDA_CHECK(cudaMemcpy(cells, d_now, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_now));
    CUDA_CHECK(cudaFree(d_next));
    // STARTER: // TODO: upload, run the generations, download.
    // END SOLUTION
}
