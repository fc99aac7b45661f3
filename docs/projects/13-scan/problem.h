// The arguments of every version of the scan.
#pragma once
#include "project.h"

struct Problem {
    const unsigned *in; // both are aligned to 16 bytes, as every address from cudaMalloc is
    unsigned *out;
    size_t n;
    void *scratch; // device memory through which the tiles exchange their sums
};
