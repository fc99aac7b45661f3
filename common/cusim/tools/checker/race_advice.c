#include "race_advice.h"

#include <limits.h>
#include <string.h>

#include "async_uses.h"
#include "core/debugger.h"

static const char SAME_INDEX[] =
    "Usual cause: threads that get the same index, as without blockIdx.x * blockDim.x. Give each "
    "its own element or, if one store is meant, guard it: if (threadIdx.x == 0).";
static const char SAME_INDEX_IN_BLOCKS[] =
    "Usual cause: blocks that get the same index. Use blockIdx.x * blockDim.x + threadIdx.x or, "
    "for a result per block, blockIdx.x. If one store is meant, guard it so that only block 0 "
    "makes it.";
static const char ONE_VARIABLE[] =
    "Usual cause: a __shared__ variable that every thread sets. For a value per thread, drop "
    "__shared__. For one per block, guard the store with if (threadIdx.x == 0), and wait after it.";
static const char TWO_STORES[] =
    "Usual cause: two stores to one place, as bit fields of one word are too. Fix the index or "
    "the guard. If the one is meant to replace the other, put __syncthreads() between them.";
static const char ACCUMULATION[] =
    "Usual cause: a total that many threads update with +=. Use atomicAdd "
    "or, for the best value so far, atomicMax or atomicMin.";
static const char ACCUMULATION_OR_INDEX[] =
    "Usual cause: threads that share elements, since the index lacks blockIdx.x * blockDim.x or "
    "threadIdx.y, or a loop's stride is not the whole grid. If this is a total that they all "
    "update, use atomicAdd, or another atomic such as atomicMax.";
static const char CLEARED_INSIDE[] =
    "Usual cause: a total that is cleared in the kernel that adds to it. No barrier orders two "
    "blocks, so clear it before the launch, with cudaMemset.";
static const char LATE_FENCE[] = "Usual cause: a __threadfence() that comes after the flag or the "
                                 "counter. The writer needs data, fence, flag, in that order.";
static const char FENCE_AS_BARRIER[] =
    "Usual cause: a __threadfence() taken for a barrier of the whole grid. It waits for no other "
    "block. End the kernel there, and do the rest in a second launch.";
static const char REUSED_TOO_SOON[] =
    "Usual cause: shared memory that is filled again while slower threads still read it. Put a "
    "__syncthreads() between its last read and the new store.";
static const char CLAMPED_READ[] =
    "Usual cause: a thread that reads another's element while that one updates it, as spare "
    "threads do with a clamped index. Guard the read like the store. If the value is needed, "
    "write to a second array.";
static const char NO_DEVICE_FENCE[] =
    "Usual cause: no __threadfence() between the data and the flag or the counter. Neither "
    "__threadfence_block() nor volatile orders them for another block.";
static const char IN_PLACE[] =
    "Usual cause: an update in place, which reads what another thread writes. No barrier orders "
    "two blocks, so write to a second array. If there are rounds, give each a launch of its own.";
static const char BARRIER_OR_LAUNCH[] =
    "Usual cause: no wait between these two lines. If other blocks use this element too, do the "
    "second part in a second launch, or write to a second array. If not, __syncthreads() is "
    "enough.";
static const char OTHER_BLOCK[] =
    "Usual cause: a block that relies on another's work. No barrier orders two blocks: do the "
    "second part in a second launch, or write to a second array.";
static const char ONE_STATEMENT[] =
    "Usual cause: one statement that reads another thread's element and writes its own. Read into "
    "a local variable, wait at __syncthreads(), then write.";
static const char LOOP_WITHOUT_BARRIER[] =
    "Usual cause: no barrier between the rounds of a loop. End each round with __syncthreads(), "
    "outside any `if`.";
static const char LOCKSTEP[] =
    "Usual cause: the lanes of one warp taken to move in step, which they need not. Make each step "
    "read into a local variable, call __syncwarp(), write, and call __syncwarp() again.";
static const char BARRIER[] =
    "Usual cause: a missing __syncthreads() between these two lines, where every thread passes.";

bool has_deferred_race;

// How many lines `one` is below `other`, or INT_MAX if they are in different files.
static int lines_below(CusimSite one, CusimSite other) {
    SourceLine x = line_of(one), y = line_of(other);
    return strcmp(x.file, y.file) == 0 ? (int)x.line - (int)y.line : INT_MAX;
}

// If a barrier is between the two lines, they can race only across iterations of a loop. The upper
// line could also be in a helper function, so require that it ran before the barrier too.
static bool crosses_iterations(RaceAccess upper, CusimSite barrier, RaceAccess lower) {
    if (!barrier || !upper.ran_before_barrier) return false;
    return lines_below(upper.site, barrier) < 0 && lines_below(barrier, lower.site) < 0;
}

static bool is_one_variable(const Race *race) {
    return race->bytes == race->allocation->bytes;
}

// Detects an accumulation: a load and then a store. In `if (x > top) top = x` the earlier thread
// may only have loaded.
static bool is_accumulation(const Race *race) {
    int below = lines_below(race->later.site, race->earlier.site);
    if (race->both_update) return below <= 0;
    return is_one_variable(race) && race->earlier.mode == READS && race->later.mode == WRITES &&
           (below == 0 || below == 1);
}

static const char *advice_on(const Race *race) {
    RaceAccess earlier = race->earlier, later = race->later;
    bool crosses_blocks = later.block != earlier.block;
    bool is_shared = race->allocation->kind == CUSIM_SHARED;
    // A barrier would fix the race in this block, but the same race may also exist between blocks.
    bool may_cross = !is_shared && gridDim.x * gridDim.y * gridDim.z > 1;
    bool is_one_statement = lines_below(later.site, earlier.site) == 0;
    bool are_stores = later.mode == WRITES && earlier.mode == WRITES;
    bool have_same_x = later.thread % blockDim.x == earlier.thread % blockDim.x;
    if (race->read_follows_fence && !race->both_update) return FENCE_AS_BARRIER;
    if (race->fence_is_late) return LATE_FENCE;
    if (race->lacks_device_fence) return NO_DEVICE_FENCE;
    if (is_accumulation(race))
        return (crosses_blocks || have_same_x) && !is_one_variable(race) ? ACCUMULATION_OR_INDEX
                                                                         : ACCUMULATION;
    if (race->both_store || (are_stores && is_one_statement)) {
        if (crosses_blocks) return SAME_INDEX_IN_BLOCKS;
        return is_shared && is_one_variable(race) ? ONE_VARIABLE : SAME_INDEX;
    }
    if (may_cross && earlier.mode == WRITES && later.mode == UPDATES) return CLEARED_INSIDE;
    if (crosses_blocks && are_stores) return SAME_INDEX_IN_BLOCKS;
    if (crosses_blocks) return is_one_statement ? IN_PLACE : OTHER_BLOCK;
    if (crosses_iterations(earlier, race->barrier, later) ||
        crosses_iterations(later, race->barrier, earlier))
        return LOOP_WITHOUT_BARRIER;
    if (are_stores) return TWO_STORES;
    if (!is_one_statement) return may_cross ? BARRIER_OR_LAUNCH : BARRIER;
    if (race->is_in_loop) return LOOP_WITHOUT_BARRIER;
    return may_cross ? IN_PLACE : ONE_STATEMENT;
}

static bool is_within_warp(const Race *race) {
    return race->later.block == race->earlier.block &&
           race->later.thread / WARP_SIZE == race->earlier.thread / WARP_SIZE;
}

static Phrase describe_thread(RaceAccess side) {
    return thread_phrase(index_in(blockDim, side.thread), index_in(gridDim, side.block));
}

// The earlier thread has read these bytes here too, and stored to them on a later line. That is an
// accumulation only if this thread goes on to store to them as well.
static bool may_only_read(const Race *race) {
    return race->both_update && lines_below(race->later.site, race->earlier.site) < 0;
}

void report_race(const Race *race) {
    static const char *advice;
    static Race deferred;
    if (has_deferred_race && may_only_read(&deferred)) {
        bool is_same_thread = race->later.thread == deferred.later.thread;
        bool stores_too = race->later.mode == WRITES && race->address == deferred.address;
        if (is_same_thread && !stores_too) return;
        if (is_same_thread) change_advice_on_race(advice);
        report_deferred_race();
    }
    if (has_deferred_race && is_within_warp(race)) return;
    if (has_deferred_race) change_advice_on_race(advice);
    report_deferred_race();
    report_if_async_race(race);

    Report report = error_at(race->later.site, "data-race",
                             "%s %s %s, with no barrier after another thread's use",
                             describe_thread(race->later).text, verb_for(race->later.mode),
                             element_phrase(race->allocation, race->address, race->bytes).text);
    add_note(&report, race->earlier.site, "%s %s it here, and either may come first",
             describe_thread(race->earlier).text, verb_for(race->earlier.mode));
    add_origin(&report, race->allocation);
    report.deferred_id = race->deferred_id;
    advice = advice_on(race);
    // Lanes run before other warps do, so the first race is always within a warp. Advise
    // __syncwarp() only if no race between two warps follows.
    bool needs_wait =
        advice == BARRIER || advice == LOOP_WITHOUT_BARRIER || advice == ONE_STATEMENT;
    bool is_one_warp = blockDim.x * blockDim.y * blockDim.z <= WARP_SIZE;
    if (!may_only_read(race) &&
        (!needs_wait || !is_within_warp(race) || (is_one_warp && !race->is_in_loop)))
        stop_at_finding(&report, advice);
    if (!report.deferred_id) report.deferred_id = mark_deferred_finding();
    has_deferred_race = true;
    deferred = *race;
    defer_race(&report, !may_only_read(race)                     ? LOCKSTEP
                        : race->allocation->kind == CUSIM_SHARED ? REUSED_TOO_SOON
                                                                 : CLAMPED_READ);
}
