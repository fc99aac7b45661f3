#include "gather.h"

#include "stops.h"

static const Suspension FOR_WARP = {
    "the other lanes of its warp",
    "Usual cause: a matrix instruction inside an `if` that only some lanes enter, or a block whose "
    "size is no multiple of 32. All 32 lanes must execute it: guard by the warp's number, and not "
    "by the thread's."};
static const Suspension FOR_WARPGROUP = {
    "the other threads of its warpgroup",
    "Usual cause: a wgmma instruction that only some warps execute. A warpgroup is 128 threads "
    "that start at a multiple of 128, and all of them must execute it."};

// The threads that skip an instruction come to a later one, so the report is about the earlier.
static _Noreturn void report_mismatch(const Thread *first, CusimSite site, const Suspension *why) {
    bool is_earlier = line_of(site).line < line_of(first->waits_at).line;
    uint3 other = is_earlier ? first->index : threadIdx;
    Report report =
        thread_error(is_earlier ? threadIdx : first->index, is_earlier ? site : first->waits_at,
                     "barrier-divergence", "waits here for %s", why->awaited);
    add_note(&report, is_earlier ? first->waits_at : site, "but thread (%u,%u,%u) waits here",
             other.x, other.y, other.z);
    stop_kernel(&report, why->advice);
}

void *const *gather(unsigned size, const void *instruction, void *part, CusimSite site) {
    Block *block = running_block();
    unsigned self = block->running, first = self & -size;
    Warp *warps = &block->warps[first / WARP_SIZE];
    Gathering *gathering = &warps->gatherings[size > WARP_SIZE];
    const Suspension *why = size > WARP_SIZE ? &FOR_WARPGROUP : &FOR_WARP;
    if (gathering->count == 0) *gathering = (Gathering){instruction, 0, self};
    if (gathering->instruction != instruction)
        report_mismatch(&block->threads[gathering->first], site, why);
    block->parts[self] = part;
    if (++gathering->count < size) {
        suspend_thread(site, why);
        return NULL;
    }
    gathering->count = 0;
    for (unsigned i = 0; i < size / WARP_SIZE; i++)
        wake_lanes(&warps[i], UINT32_MAX);
    return &block->parts[first];
}
