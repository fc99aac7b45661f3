// The baseline. A scan must read and write every element once, and a copy does only that.
#include "problem.h"
#include "tiles.cuh"

#define COPY_THREADS 256

__global__ void copy_uint4s(const unsigned *in, unsigned *out, size_t n) {
    Tile tile = tile_at(blockIdx.x, 4 * COPY_THREADS, n);
    store_uint4(out, tile, 4 * threadIdx.x, load_uint4(in, tile, 4 * threadIdx.x));
}

static void launch_copy(const Problem *p) {
    copy_uint4s<<<tile_count(p->n, 4 * COPY_THREADS), COPY_THREADS>>>(p->in, p->out, p->n);
}
