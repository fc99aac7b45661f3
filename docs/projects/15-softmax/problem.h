// The arguments of every version of the softmax.
#pragma once
#include <float.h>

#include "project.h"

// What a softmax needs to know about some values.
struct Summary {
    float largest; // the largest value
    float sum;     // the sum of expf(value - largest)
};

struct Problem {
    const float *in; // rows x cols, row after row
    float *out;      // the same shape
    size_t rows, cols;
    Summary *summaries; // for rows that several blocks share: one for each part, and one more
};

// Where a search for the largest value starts. -INFINITY would be as small, but a masked value
// minus -INFINITY is NaN.
#define LOWEST (-FLT_MAX)
