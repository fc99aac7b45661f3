/* Groups that are wider than a warp, and are not the block. See cooperative_groups.h. */
#include <string.h>

#include "block.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "stops.h"

// The threads of the running block that wait for their tiles, and the values that they offer.
typedef struct {
    uint32_t waiting[MAX_WARPS]; /**< One bit per lane. */
    const void *offered[MAX_THREADS];
} Meeting;

static __thread Meeting *meeting;

// Lets the tile's threads go on, if all that have not ended are waiting.
static bool release_tile(const Block *block, size_t first_warp, size_t end_warp) {
    for (size_t warp = first_warp; warp < end_warp; warp++)
        if (~(meeting->waiting[warp] | block->warps[warp].ended)) return false;
    memset(&meeting->waiting[first_warp], 0, (end_warp - first_warp) * sizeof(uint32_t));
    // The checker is told of a barrier for the whole block. That can hide a race, but adds none.
    check_barrier_passed(block->threads[block->running].waits_at);
    return true;
}

static bool others_can_run(const Block *block) {
    for (unsigned warp = 0; warp < block->warp_count; warp++)
        if (block->warps[warp].ready & ~meeting->waiting[warp] || block->warps[warp].converging)
            return true;
    return false;
}

static void wait_for_tile(unsigned size, CusimSite site) {
    const Block *block = running_block();
    unsigned self = thread_number();
    size_t first = (self & -size) / WARP_SIZE;
    size_t end = smaller(first + size / WARP_SIZE, block->warp_count);
    uint32_t *own_warp = &meeting->waiting[self / WARP_SIZE], own_lane = 1U << self % WARP_SIZE;
    *own_warp |= own_lane;
    // One idle round proves nothing: another tile may just have become complete.
    for (int idle_rounds = 0; *own_warp & own_lane && !release_tile(block, first, end);) {
        idle_rounds = others_can_run(block) ? 0 : idle_rounds + 1;
        if (idle_rounds > 2) {
            Report report =
                thread_error(threadIdx, site, "barrier-divergence",
                             "waits here for threads of its tile of %u that wait elsewhere", size);
            stop_kernel(&report, "Usual cause: a tile's sync, shuffle or reduce inside an `if` "
                                 "that only some of its threads enter.");
        }
        cusim_yield();
    }
}

void cusim_tile_exchange(unsigned size, void *value, size_t bytes, unsigned source) {
    CusimSite site = __builtin_return_address(0);
    if (!meeting) meeting = allocate_zeroed(1, sizeof *meeting);
    unsigned self = thread_number();
    char own[bytes + 1];
    if (bytes > 0) meeting->offered[self] = memcpy(own, value, bytes);
    wait_for_tile(size, site);
    if (bytes == 0) return;
    const void *offered = meeting->offered[(self & -size) + source];
    if (offered) memcpy(value, offered, bytes);
    wait_for_tile(size, site);
    meeting->offered[self] = NULL;
}
