// The arguments of every version of attention.
#pragma once
#include "project.h"
#include "project/halves.h"

struct Problem {
    const half *q, *k, *v; // each is heads x length x size
    half *out;             // the same shape
    int heads, length, size;
    float *scores; // length x length, for the first version only
};

const int WARP = 32;
const unsigned ALL_LANES = 0xffffffff;

// The same problem, with only one of its heads.
static inline __host__ __device__ Problem head_of(Problem p, int head) {
    size_t first = (size_t)head * p.length * p.size;
    return {p.q + first, p.k + first, p.v + first, p.out + first, 1, p.length, p.size, p.scores};
}

static inline __host__ __device__ int tiles_along(int length, int tile) {
    return (length + tile - 1) / tile;
}

// A block's head, and its first query.
struct Work {
    int head, first;
};

const int BAND = 8; // heads that run together: few enough to share the L2 cache

// Late queries see the most keys, so their blocks start first. Short blocks fill the gaps after.
static inline __device__ Work work_of_block(const Problem &p, int queries) {
    int tiles = tiles_along(p.length, queries), block = blockIdx.x;
    int first_head = block / (BAND * tiles) * BAND, within = block % (BAND * tiles);
    int heads = min(BAND, p.heads - first_head);
    return {first_head + within % heads, (tiles - 1 - within / heads) * queries};
}

static inline unsigned blocks_for(const Problem *p, int queries) {
    return p->heads * tiles_along(p->length, queries);
}

// Launches a kernel with `bytes` of dynamic shared memory, which may be more than 48 KiB.
template <class Argument>
static void launch_with_shared(void (*kernel)(Argument), unsigned blocks, int threads, int bytes,
                               const Argument &argument) {
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    kernel<<<blocks, threads, bytes>>>(argument);
}
