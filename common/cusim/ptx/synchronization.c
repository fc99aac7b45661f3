/* Named barriers, fences, shuffles and votes. */
#include "core/tool_events.h"
#include "instructions.h"
#include "state.h"

static const Suspension AT_NAMED_BARRIER = {
    "more threads at this named barrier",
    "Usual cause: a count that is larger than the number of threads that come, or a barrier's "
    "number that differs between its bar.arrive and its bar.sync."};

static unsigned own_lane(void) {
    return thread_number() % WARP_SIZE;
}

static uint32_t ballot(const Ptx *ptx, uint64_t mask, bool vote) {
    return (uint32_t)warp_operation(ptx->place.site, CUSIM_BALLOT, (uint32_t)mask, vote, 0);
}

// The barrier counts whole warps, so one lane arrives and waits for each.
static void arrive_for_warp(const Ptx *ptx, NamedBarrier *barrier, unsigned expected_threads) {
    Block *block = running_block();
    check_arrival(barrier);
    if (++barrier->arrived_warps * WARP_SIZE >= expected_threads) {
        for (unsigned warp = 0; warp < block->warp_count; warp++)
            wake_lanes(&block->warps[warp], barrier->waiting[warp]);
        *barrier = (NamedBarrier){0};
        check_phase_complete(barrier);
        check_counted_work(&(CusimCounts){.barriers = 1}, ptx->place.site);
    } else if (!HAS(ptx, arrive)) {
        barrier->waiting[block->running / WARP_SIZE] = 1U << own_lane();
        suspend_thread(ptx->place.site, &AT_NAMED_BARRIER);
    }
    if (!HAS(ptx, arrive)) check_phase_seen(barrier);
}

// Barrier 0 with no count is __syncthreads(), except that warps may reach it on different lines.
void ptx_bar(Ptx *ptx) {
    const Block *block = running_block();
    bool has_count = ptx->instruction->operand_count > 1;
    if (get(ptx, 0) == 0 && (!has_count || (get(ptx, 1) == block->size && !HAS(ptx, arrive))) &&
        !ptx_state()->named_barriers[0].arrived_warps)
        return wait_at_barrier(block->at_barrier ? block->threads[block->first_at_barrier].waits_at
                                                 : ptx->place.site,
                               false);
    if (own_lane() == (unsigned)__builtin_ctz(ballot(ptx, UINT32_MAX, true)))
        arrive_for_warp(ptx, &ptx_state()->named_barriers[get(ptx, 0) % NAMED_BARRIERS],
                        has_count ? (unsigned)get(ptx, 1) : block->size);
    if (!HAS(ptx, arrive)) warp_operation(ptx->place.site, CUSIM_MEET, UINT32_MAX, 0, 0);
}

void ptx_barrier(Ptx *ptx) {
    ptx_bar(ptx);
}

void ptx_bar_warp(Ptx *ptx) {
    warp_operation(ptx->place.site, CUSIM_MEET, (uint32_t)get(ptx, 0), 0, 0);
}

// shfl d|p, value, b, c, mask. Bits 8 to 12 of c mark the bits of a lane's number that choose its
// group, and the low bits are the last lane that may be read (or for `up`, the first).
void ptx_shfl(Ptx *ptx) {
    int lane = (int)own_lane(), b = (int)(get(ptx, 2) & 31), group = (int)(get(ptx, 3) >> 8 & 31);
    int limit = (lane & group) | ((int)(get(ptx, 3) & 31) & ~group);
    int source = HAS(ptx, up)     ? lane - b
                 : HAS(ptx, down) ? lane + b
                 : HAS(ptx, bfly) ? lane ^ b
                                  : (lane & group) | (b & ~group);
    bool is_in_range = HAS(ptx, up) ? source >= limit : source <= limit;
    set_result(ptx, warp_operation(ptx->place.site, CUSIM_SHUFFLE, (uint32_t)get(ptx, 4),
                                   get(ptx, 1), (unsigned)(is_in_range ? source : lane)));
    set_part(ptx, 0, 1, is_in_range);
}

void ptx_vote(Ptx *ptx) {
    uint32_t votes = ballot(ptx, get(ptx, 2), get_predicate(ptx, 1) != HAS(ptx, all));
    set_result(ptx, HAS(ptx, ballot) ? votes : HAS(ptx, any) == (votes != 0));
}

void ptx_elect(Ptx *ptx) {
    unsigned leader = (unsigned)__builtin_ctz(ballot(ptx, get(ptx, 1), true));
    set_result(ptx, leader);
    set_part(ptx, 0, 1, leader == own_lane());
}

void ptx_fence(Ptx *ptx) {
    cusim_fence(HAS(ptx, cta));
}

void ptx_membar(Ptx *ptx) {
    ptx_fence(ptx);
}

void ptx_griddepcontrol(Ptx *ptx) {
    cusim_grid_dependency(HAS(ptx, wait));
}

void ptx_nanosleep(Ptx *ptx) {
    (void)ptx;
    cusim_yield();
}
