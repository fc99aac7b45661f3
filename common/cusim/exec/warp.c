/* Shuffles and votes. Each lane stores its operands and waits. The last one computes all results.
 */
#include "block.h"
#include "core/tool_events.h"

enum { MAX_DELAYS = 4096 };

// Reading a lane that takes no part is undefined on a GPU. Here it gives 0.
static uint64_t result_for(const Thread *self, const Thread *lanes, uint32_t group) {
    if (self->operation == CUSIM_ACTIVE_LANES) return group;
    if (self->operation == CUSIM_SHUFFLE)
        return group >> self->source & 1 ? lanes[self->source].value : 0;
    if (self->operation == CUSIM_MEET) return 0;
    uint64_t wanted = self->operation == CUSIM_BALLOT ? 1 : self->value;
    uint32_t matching = 0;
    FOR_EACH_LANE(lane, group) {
        if (lanes[lane].value == wanted) matching |= 1U << lane;
    }
    return matching;
}

// The lanes that `self` works with, or 0 while some have not arrived. Ended lanes do not count.
static uint32_t group_of(const Thread *self, const Thread *lanes, const Warp *warp) {
    uint32_t group = self->mask & ~warp->ended;
    if (group & ~warp->waiting) return 0;
    FOR_EACH_LANE(lane, group) {
        if (lanes[lane].operation != self->operation || (lanes[lane].mask & ~warp->ended) != group)
            return 0;
    }
    return group;
}

static void release(Warp *warp, Thread *lanes, uint32_t group) {
    FOR_EACH_LANE(lane, group) {
        lanes[lane].fiber.result = result_for(&lanes[lane], lanes, group);
        lanes[lane].group = group;
    }
    warp->waiting &= ~group;
    warp->ready |= group;
}

// Negative if `x` comes earlier in the program. A converging lane's value points to its Position.
static int compare_positions(const Thread *x, const Thread *y) {
    const Position *left = (const Position *)x->value, *right = (const Position *)y->value;
    for (size_t i = left->count, k = right->count; i-- > 0 && k-- > 0;)
        if (left->steps[i] != right->steps[k]) return left->steps[i] < right->steps[k] ? -1 : 1;
    return 0;
}

static void release_earliest_lanes(Warp *warp, Thread *lanes) {
    uint32_t group = 0;
    FOR_EACH_LANE(lane, warp->converging) {
        int order = group ? compare_positions(&lanes[lane], &lanes[__builtin_ctz(group)]) : 0;
        if (order < 0) group = 0;
        if (order <= 0) group |= 1U << lane;
    }
    release(warp, lanes, group);
    warp->converging &= ~group;
    if (!warp->converging) warp->delays = 0;
}

void release_converging_lanes(Block *block, unsigned warp) {
    while (block->warps[warp].converging)
        release_earliest_lanes(&block->warps[warp], &block->threads[(size_t)warp * WARP_SIZE]);
}

void complete_warp_operations(Block *block, unsigned warp_number) {
    Warp *warp = &block->warps[warp_number];
    Thread *lanes = &block->threads[(size_t)warp_number * WARP_SIZE];
    for (unsigned first = 0; first < WARP_SIZE; first++) {
        if (!((warp->waiting & ~warp->converging) >> first & 1)) continue;
        uint32_t group = group_of(&lanes[first], lanes, warp);
        release(warp, lanes, group);
        if (group) check_warp_passed(warp_number);
    }
    if (!warp->converging) return;
    // As on a GPU, no lane starves: those that are behind may be waiting for those ahead.
    if (++warp->delays > MAX_DELAYS)
        release_converging_lanes(block, warp_number);
    else if (!warp->ready)
        release_earliest_lanes(warp, lanes);
}
