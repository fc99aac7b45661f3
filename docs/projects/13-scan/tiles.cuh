// Splits an array into tiles, and loads, scans and stores four adjacent elements as one uint4.
#pragma once
#include "block.cuh"

#define TILE (4 * THREADS) // elements per tile: one uint4 per thread

typedef struct {
    size_t start;
    int count;
    bool is_full; // only the last tile can be partly filled
} Tile;

static inline __host__ __device__ unsigned tile_count(size_t n, int size) {
    return (n + size - 1) / size;
}

static inline __device__ Tile tile_at(unsigned tile_id, int size, size_t n) {
    size_t start = (size_t)tile_id * size;
    int count = min(n - start, (size_t)size);
    Tile tile = {start, count, count == size};
    return tile;
}

// Loads elements i to i + 3 of the tile. Elements past its end are 0, which does not change a sum.
static inline __device__ uint4 load_uint4(const unsigned *in, Tile tile, int i) {
    in += tile.start;
    if (tile.is_full) return *(const uint4 *)&in[i];
    return make_uint4(i < tile.count ? in[i] : 0, i + 1 < tile.count ? in[i + 1] : 0,
                      i + 2 < tile.count ? in[i + 2] : 0, i + 3 < tile.count ? in[i + 3] : 0);
}

static inline __device__ void store_uint4(unsigned *out, Tile tile, int i, uint4 v) {
    out += tile.start;
    if (tile.is_full) {
        *(uint4 *)&out[i] = v;
        return;
    }
    if (i < tile.count) out[i] = v.x;
    if (i + 1 < tile.count) out[i + 1] = v.y;
    if (i + 2 < tile.count) out[i + 2] = v.z;
    if (i + 3 < tile.count) out[i + 3] = v.w;
}

static inline __device__ unsigned sum_uint4(uint4 v) {
    return v.x + v.y + v.z + v.w;
}

// Returns the inclusive scan of v. `before` is the sum of all the elements before v.x.
static inline __device__ uint4 scan_uint4(uint4 v, unsigned before) {
    v.x += before;
    v.y += v.x;
    v.z += v.y;
    v.w += v.z;
    return v;
}
