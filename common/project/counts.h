/**
 * @file
 * The profiler's counts that a project's table can show, and that homework can be held to.
 */
#pragma once

#include <stddef.h>

/** One count. Combine them with `|`. A table has its columns in this order. */
typedef enum {
    LOAD_REQUESTS = 1 << 0,       /**< Loads from global memory, one per warp. */
    LOAD_SECTORS = 1 << 1,        /**< The 32-byte pieces that they touch. */
    STORE_REQUESTS = 1 << 2,      /**< Stores to global memory, one per warp. */
    STORE_SECTORS = 1 << 3,       /**< The 32-byte pieces that they touch. */
    SHARED_REQUESTS = 1 << 4,     /**< Loads and stores in shared memory, one per warp. */
    SHARED_WAVEFRONTS = 1 << 5,   /**< The passes that shared memory needs for them. */
    GLOBAL_ATOMICS = 1 << 6,      /**< Atomics on global memory, one per thread. */
    SHARED_ATOMICS = 1 << 7,      /**< Atomics on shared memory, one per thread. */
    ATOMIC_COLLISIONS = 1 << 8,   /**< Atomics on the address of an earlier lane of their warp. */
    BLOCK_BARRIERS = 1 << 9,      /**< Barriers passed, one per block. */
    IDLE_LANES = 1 << 10,         /**< Lanes that took no part in a request of their warp. */
    TMA_SECTORS = 1 << 11,        /**< The sectors that TMA moves, with no request. */
    MATRIX_INSTRUCTIONS = 1 << 12 /**< The tensor cores' instructions, one per warp. */
} Count;

/** What a count is called. A table prints one word above the other. */
typedef struct {
    Count count;      /**< Which one. */
    const char *kind; /**< `store`. NULL ends the list. */
    const char *noun; /**< `sectors` */
} CountName;

/** Returns the names of all counts. */
static inline const CountName *count_names(void) {
    static const CountName names[] = {
        {LOAD_REQUESTS, "load", "requests"},
        {LOAD_SECTORS, "load", "sectors"},
        {STORE_REQUESTS, "store", "requests"},
        {STORE_SECTORS, "store", "sectors"},
        {SHARED_REQUESTS, "shared", "requests"},
        {SHARED_WAVEFRONTS, "shared", "wavefronts"},
        {GLOBAL_ATOMICS, "global", "atomics"},
        {SHARED_ATOMICS, "shared", "atomics"},
        {ATOMIC_COLLISIONS, "atomic", "collisions"},
        {BLOCK_BARRIERS, "block", "barriers"},
        {IDLE_LANES, "idle", "lanes"},
        {TMA_SECTORS, "TMA", "sectors"},
        {MATRIX_INSTRUCTIONS, "matrix", "operations"},
        {IDLE_LANES, NULL, NULL},
    };
    return names;
}

#ifdef __CUSIM__
#include <cusim.h>

/** Returns the sum of the counts in `which`, such as `LOAD_SECTORS | STORE_SECTORS`. */
static inline size_t count_of(CusimCounts counts, int which) {
    size_t sum = 0;
    if (which & LOAD_REQUESTS) sum += counts.global_load_requests;
    if (which & LOAD_SECTORS) sum += counts.global_load_sectors;
    if (which & STORE_REQUESTS) sum += counts.global_store_requests;
    if (which & STORE_SECTORS) sum += counts.global_store_sectors;
    if (which & SHARED_REQUESTS) sum += counts.shared_load_requests + counts.shared_store_requests;
    if (which & SHARED_WAVEFRONTS)
        sum += counts.shared_load_wavefronts + counts.shared_store_wavefronts;
    if (which & GLOBAL_ATOMICS) sum += counts.global_atomics;
    if (which & SHARED_ATOMICS) sum += counts.shared_atomics;
    if (which & ATOMIC_COLLISIONS) sum += counts.atomic_collisions;
    if (which & BLOCK_BARRIERS) sum += counts.barriers;
    if (which & IDLE_LANES) sum += 32 * counts.requests - counts.active_lanes;
    if (which & TMA_SECTORS) sum += counts.bulk_copy_sectors;
    if (which & MATRIX_INSTRUCTIONS) sum += counts.matrix_instructions;
    return sum;
}
#endif
