#include "partial_barriers.h"

#include <string.h>

#include "base/hash_table.h"
#include "core/support.h"
#include "data_races.h"

typedef struct {
    uint32_t arrived[MAX_THREADS], completed[MAX_THREADS];
    uint32_t has_seen; /**< A bit for each warp that has seen the latest complete phase. */
} Clocks;

bool has_partial_barriers;
uint32_t seen_by_warp[MAX_WARPS][MAX_THREADS];

static HashTable barriers;

void forget_partial_barriers(void) {
    if (!has_partial_barriers) return;
    has_partial_barriers = false;
    memset(seen_by_warp, 0, sizeof seen_by_warp);
    hash_table_free_values(&barriers);
}

static Clocks *clocks_of(const void *barrier) {
    has_partial_barriers = true;
    return hash_table_obtain(&barriers, (uintptr_t)barrier, sizeof(Clocks));
}

static void join(uint32_t *restrict clock, const uint32_t *restrict other) {
    for (size_t warps = running_block()->warp_count; warps-- > 0;)
        for (size_t lane = 0; lane < WARP_SIZE; lane++, clock++, other++)
            *clock = *other > *clock ? *other : *clock;
}

void check_arrival(const void *barrier) {
    check_deferred_store(true);
    uint32_t *arrived = clocks_of(barrier)->arrived;
    unsigned warp = times.running / WARP_SIZE;
    join(arrived, seen_by_warp[warp]);
    for (unsigned thread = warp * WARP_SIZE; thread < (warp + 1) * WARP_SIZE; thread++)
        arrived[thread] = (uint32_t)larger(arrived[thread], warp_synced_at[warp]);
    arrived[times.running] = tick();
}

void complete_phase(const void *barrier) {
    Clocks *clocks = clocks_of(barrier);
    join(clocks->completed, clocks->arrived);
    clocks->has_seen = 0;
}

void check_phase_seen(const void *barrier) {
    Clocks *clocks = clocks_of(barrier);
    unsigned warp = times.running / WARP_SIZE;
    if (!(clocks->has_seen >> warp & 1)) join(seen_by_warp[warp], clocks->completed);
    clocks->has_seen |= 1U << warp;
    check_thread_syncs();
}
