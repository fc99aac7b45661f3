// 12-letters: count the letters of a text (write it, about 30 minutes, 10 points)
//
// Write count_letters, so that counts[0] is the number of a's and A's in the text, counts[1] that
// of b's and B's, and so on up to counts[25]. Every other byte is left out: the text also has
// digits, signs, zero bytes and letters of other alphabets.
//
// Both arrays are in device memory, and the text must stay as it is. n is at least 1. counts
// still has old values in it.
//
// Four of the points are for the profiler's counts, on a long text. Per 32 bytes, your kernels may
// make 0.5 global atomics and load 2 sectors.
//
// Check it with `make homework`. Stuck? `make hint EX=12-letters`.
#include "common.h"

#define LETTERS 26

// TODO: the kernel.

void count_letters(const char *text, int *counts, int n) {
    // TODO: prepare counts, and launch the kernel.
}
