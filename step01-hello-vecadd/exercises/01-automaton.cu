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

// TODO: a kernel that computes one generation.

void evolve(int *cells, int n, int rule, int generations) {
    // TODO: upload, run the generations, download.
}
