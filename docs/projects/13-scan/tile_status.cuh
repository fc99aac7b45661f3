// The status that each tile publishes for later tiles, and the look-back that adds statuses up.
#pragma once
#include "block.cuh"

// The states that a tile's status goes through, in this order.
enum {
    NOT_READY,  // the tile has published nothing yet
    TILE_SUM,   // the sum covers this tile's elements only
    PREFIX_SUM, // the sum covers all the elements up to the end of this tile
};

// The state and the sum share one 64-bit word, so they become visible together and need no fence.
typedef struct {
    volatile unsigned long long word; // the state in the upper 32 bits, the sum in the lower 32
    char padding[120]; // fills the cache line, so polling does not slow the next status's writer
} TileStatus;

static inline __device__ void publish(TileStatus *status, unsigned long long state, unsigned sum) {
    status->word = (state << 32) | sum;
}

// Returns the sum of `value` over the warp, in every lane. All 32 lanes must call it.
static inline __device__ unsigned warp_sum(unsigned value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

// Returns the sum of all the tiles before tile `tile_id`. All 32 lanes of one warp must call it.
static inline __device__ unsigned look_back(const TileStatus *statuses, int tile_id, int lane) {
    unsigned before = 0, prefix_lanes = 0;
    for (int other = tile_id - 1 - lane; prefix_lanes == 0; other -= WARP) {
        // A tile number below 0 counts as a prefix sum of 0, which ends the loop.
        unsigned long long word = other < 0 ? (unsigned long long)PREFIX_SUM << 32 : 0;
        while (word == NOT_READY)
            word = statuses[other].word;
        prefix_lanes = __ballot_sync(ALL_LANES, (word >> 32) == PREFIX_SUM);
        bool needed = prefix_lanes == 0 || lane < __ffs(prefix_lanes);
        before += warp_sum(needed ? (unsigned)word : 0);
    }
    return before;
}

// The size of one status per tile, followed by the ticket counter.
static inline size_t status_bytes(unsigned tiles) {
    return tiles * sizeof(TileStatus) + sizeof(unsigned);
}
