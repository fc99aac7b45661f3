// Launching a kernel on a 2D grid that covers `out`, however tall the matrix is.
#pragma once
#include "problem.h"

#define MAX_GRID_Y 65535 // CUDA's limit on gridDim.y

typedef void Kernel(const float *a, const float *b, float *out, size_t m, size_t k, size_t n);

// Launches one block per tile of bm x bn elements. If that is too many blocks for gridDim.y, each
// band of rows gets its own launch. Only the last version has more than one slice.
static void launch_grid(Kernel *kernel, dim3 block, const Problem *p, size_t bm, size_t bn,
                        unsigned slices = 1) {
    size_t band = MAX_GRID_Y * bm;
    for (size_t top = 0; top < p->m; top += band) {
        size_t rows = min(band, p->m - top);
        dim3 grid(ceil_div(p->n, bn), ceil_div(rows, bm), slices);
        kernel<<<grid, block>>>(p->a + top * p->k, p->b, p->out + top * p->n, rows, p->k, p->n);
    }
}
