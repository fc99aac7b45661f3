#include "costs.h"

#include "core/support.h"
#include "sectors.h"

unsigned list_distinct(const Pattern *pattern, uint32_t lanes, unsigned shift,
                       uintptr_t values[WARP_SIZE]) {
    unsigned count = 0;
    uintptr_t lowest = UINTPTR_MAX, highest = 0, last = UINTPTR_MAX;
    FOR_EACH_LANE(lane, lanes) {
        uintptr_t value = pattern->addresses[lane] >> shift;
        if (value == last) continue;
        unsigned at = value > highest || value < lowest ? count : 0;
        while (at < count && values[at] != value)
            at++;
        if (at == count) values[count++] = value;
        lowest = smaller(lowest, value);
        highest = larger(highest, value);
        last = value;
    }
    return count;
}

static RequestCost cost_in_sectors(const Pattern *pattern, Mode mode, unsigned lanes) {
    uintptr_t values[WARP_SIZE];
    unsigned wanted = pattern->bytes * list_distinct(pattern, pattern->lanes, 0, values);
    unsigned sectors = list_distinct(pattern, pattern->lanes, __builtin_ctz(SECTOR_BYTES), values);
    RequestCost result = {mode == READS ? GLOBAL_LOAD : GLOBAL_STORE,
                          false,
                          lanes,
                          {sectors, (wanted + SECTOR_BYTES - 1) / SECTOR_BYTES},
                          lanes * pattern->bytes,
                          0};
    for (unsigned i = 0; i < sectors; i++)
        result.new_sectors += touch_sector(values[i], mode == READS);
    return result;
}

// Whether each active lane reads the same address as lane `lane ^ distance`, if that is active too.
static bool goes_in_pairs(const Pattern *pattern, unsigned distance) {
    FOR_EACH_LANE(lane, pattern->lanes) {
        unsigned other = lane ^ distance;
        if (pattern->lanes >> other & 1 && pattern->addresses[other] != pattern->addresses[lane])
            return false;
    }
    return true;
}

// The largest number of distinct words that these lanes access in one bank (or one group of banks,
// for accesses wider than a bank).
static unsigned conflict_degree(const Pattern *pattern, uint32_t lanes, unsigned width) {
    if (lanes == 0) return 0;
    unsigned shift = __builtin_ctz(width), last_column = BANKS * BANK_BYTES / width - 1, most = 0;
    uintptr_t lowest = UINTPTR_MAX, highest = 0, words[WARP_SIZE];
    FOR_EACH_LANE(lane, lanes) {
        lowest = smaller(lowest, pattern->addresses[lane]);
        highest = larger(highest, pattern->addresses[lane]);
    }
    if ((highest >> shift) - (lowest >> shift) <= last_column) return 1; // no two share a bank
    uint8_t of_column[BANKS] = {0};
    for (unsigned i = list_distinct(pattern, lanes, shift, words); i-- > 0;)
        most = (unsigned)larger(most, ++of_column[words[i] & last_column]);
    return most;
}

// Shared memory serves 128 bytes at a time: a whole warp, a half or a quarter, depending on the
// access width. Each such group needs one wavefront per distinct word in its busiest bank.
Cost wavefronts_of(const Pattern *pattern, Mode mode) {
    unsigned width = (unsigned)larger(pattern->bytes, BANK_BYTES);
    unsigned group = BANKS * BANK_BYTES / width;
    if (group < WARP_SIZE && mode == READS && pattern->origin <= PTX_INSTRUCTION &&
        (goes_in_pairs(pattern, 1) || goes_in_pairs(pattern, 2)))
        group *= 2;
    Cost cost = {0, 0};
    for (unsigned first = 0; first < WARP_SIZE; first += group) {
        uint32_t lanes = pattern->lanes & UINT32_MAX >> (WARP_SIZE - group) << first;
        cost.actual += conflict_degree(pattern, lanes, width);
        cost.least += lanes != 0;
    }
    return cost;
}

RequestCost cost_of_request(const Pattern *pattern, Mode mode, const Allocation *allocation) {
    bool is_shared = allocation->kind == CUSIM_SHARED;
    unsigned lanes = (unsigned)__builtin_popcount(pattern->lanes);
    uintptr_t addresses[WARP_SIZE];
    if (mode == UPDATES)
        return (RequestCost){ATOMIC, is_shared,
                             lanes,  {lanes, list_distinct(pattern, pattern->lanes, 0, addresses)},
                             0,      0};
    if (is_shared)
        return (RequestCost){mode == READS ? SHARED_LOAD : SHARED_STORE,
                             true,
                             lanes,
                             wavefronts_of(pattern, mode),
                             0,
                             0};
    return cost_in_sectors(pattern, mode, lanes);
}

#define ADD_COST(name, unit)                                                                       \
    counts->name##_requests++, counts->name##_##unit += request_cost.cost.actual,                  \
        counts->least_##name##_##unit += request_cost.cost.least
#define ADD_BYTES(name)                                                                            \
    counts->global_##name##_bytes += request_cost.bytes,                                           \
        counts->distinct_##name##_sectors += request_cost.new_sectors

void add_request_cost(CusimCounts *counts, RequestCost request_cost) {
    counts->requests++;
    counts->active_lanes += request_cost.lanes;
    if (request_cost.kind == GLOBAL_LOAD) ADD_COST(global_load, sectors), ADD_BYTES(load);
    if (request_cost.kind == GLOBAL_STORE) ADD_COST(global_store, sectors), ADD_BYTES(store);
    if (request_cost.kind == SHARED_LOAD) ADD_COST(shared_load, wavefronts);
    if (request_cost.kind == SHARED_STORE) ADD_COST(shared_store, wavefronts);
    if (request_cost.kind != ATOMIC) return;
    *(request_cost.is_shared ? &counts->shared_atomics : &counts->global_atomics) +=
        request_cost.lanes;
    counts->atomic_collisions += request_cost.cost.actual - request_cost.cost.least;
}
