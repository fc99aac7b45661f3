// The arguments of every version of the histogram.
#pragma once
#include "project.h"

typedef unsigned long long Tally; // a counter. 32 bits would overflow in a file of 4 GiB

struct Problem {
    const unsigned char *in;
    size_t count;
    Tally *totals; // one per bin
};

#define BINS 256
#define THREADS 1024
#define BYTES_PER_BLOCK (128 * 1024) // for the versions in which a block has its own histogram

static inline void clear_totals(const Problem *p) {
    CUDA_CHECK(cudaMemsetAsync(p->totals, 0, BINS * sizeof(Tally)));
}
