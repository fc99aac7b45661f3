/* The cost of one memory request, by the rules that match an H100's hardware counters. */
#ifndef CUSIM_COSTS_H
#define CUSIM_COSTS_H

#include "tools/hooks/listeners.h"

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4 };

/** The addresses that the lanes of a warp use together. */
typedef struct {
    uint32_t lanes;
    unsigned bytes; /**< Of each lane: 1, 2, 4, 8 or 16. */
    Origin origin;
    bool is_merged; /**< The program loads fewer bytes, and the compiler widens that if it can. */
    uintptr_t addresses[WARP_SIZE];
} Pattern;

/** The number of sectors or wavefronts, and the fewest that could carry the same bytes. */
typedef struct {
    unsigned actual, least;
} Cost;

typedef enum { GLOBAL_LOAD, GLOBAL_STORE, SHARED_LOAD, SHARED_STORE, ATOMIC, KINDS } Kind;

/**
 * For an atomic, the actual cost is the number of lanes, and the least is the distinct addresses.
 */
typedef struct {
    Kind kind;
    bool is_shared;
    unsigned lanes;
    Cost cost;
    unsigned bytes, new_sectors; /**< Of global memory. */
} RequestCost;

/** It also marks the sectors as touched. */
RequestCost cost_of_request(const Pattern *pattern, Mode mode, const Allocation *allocation);
void add_request_cost(CusimCounts *counts, RequestCost request_cost);

Cost wavefronts_of(const Pattern *pattern, Mode mode);

/** Lists the distinct values of `address >> shift` among these lanes. Returns their number. */
unsigned list_distinct(const Pattern *pattern, uint32_t lanes, unsigned shift,
                       uintptr_t values[WARP_SIZE]);

#endif
