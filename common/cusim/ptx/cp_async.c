/* cp.async: one thread's copy of 4, 8 or 16 bytes from global to shared memory. */
#include <string.h>

#include "core/support.h"
#include "core/tool_events.h"
#include "instructions.h"
#include "state.h"

static void copy_async(char *to, const char *from, size_t bytes, size_t source_bytes, Place place) {
    if (bytes != 4 && bytes != 8 && bytes != PIECE_BYTES)
        stop_unsupported(place.site, "cp.async copies 4, 8 or 16 bytes, and not %zu", bytes);
    char data[PIECE_BYTES] = {0};
    require_aligned(to, bytes, "an asynchronous copy, as its destination,", place.site);
    if (source_bytes > 0) {
        require_aligned(from, bytes, "an asynchronous copy, as its source,", place.site);
        source_bytes = smaller(source_bytes, bytes);
        if (checks_are_on) check_lane_access(ASYNC_COPY, from, source_bytes, false, place.site);
        memcpy(data, from, source_bytes);
    }
    begin_piece(&own_queues()->copies, THREAD_COPY, to, bytes, data, place);
}

// The barrier expects one more arrival, unless the program has counted it already.
static void arrive_after_copies(const void *address, bool is_counted, Place place) {
    Mbarrier *barrier = mbarrier_at(address, place.site);
    begin_piece(&barrier->loads, DEFERRED_ARRIVAL, NULL, 0, NULL, place)->group =
        own_queues()->copies.begun;
    barrier->missing += !is_counted;
    barrier->deferred++;
    barrier->arrived_at = place.site;
    check_arrival(address);
    if (barrier->missing == barrier->deferred) wake_pollers();
}

// cp.async [to], [from], bytes, then the source's bytes or a predicate that ignores the source, and
// then a cache policy.
void ptx_cp_async(Ptx *ptx) {
    const PtxInstruction *instruction = ptx->instruction;
    bool has_policy = instruction->operand_count > 3 && strstr(instruction->name, "cache_hint");
    size_t bytes = (uint32_t)get(ptx, 2), source_bytes = bytes;
    if (instruction->operand_count - has_policy > 3)
        source_bytes = operand_of(ptx, 3)->is_predicate ? bytes * !get_predicate(ptx, 3)
                                                        : (uint32_t)get(ptx, 3);
    copy_async(get_address(ptx, 0, true), get_address(ptx, 1, false), bytes, source_bytes,
               ptx->place);
}

void ptx_cp_async_commit(Ptx *ptx) {
    (void)ptx;
    cusim_commit_copies();
}

void ptx_cp_async_wait(Ptx *ptx) {
    wait_for_groups(&own_queues()->copies, (unsigned)get(ptx, 0), ptx->place.site);
}

void ptx_cp_async_wait_all(Ptx *ptx) {
    cusim_commit_copies();
    wait_for_groups(&own_queues()->copies, 0, ptx->place.site);
}

void ptx_cp_async_arrive(Ptx *ptx) {
    arrive_after_copies(get_address(ptx, 0, ptx->instruction->is_shared[0]), HAS(ptx, noinc),
                        ptx->place);
}

void cusim_copy_async(void *to, const void *from, size_t bytes, size_t source_bytes) {
    copy_async(to, from, bytes, source_bytes, CALLING_PLACE);
}

void cusim_commit_copies(void) {
    own_queues()->copies.committed++;
}

void cusim_wait_for_copies(unsigned in_flight) {
    wait_for_groups(&own_queues()->copies, in_flight, __builtin_return_address(0));
}

void cusim_arrive_after_copies(void *barrier) {
    arrive_after_copies(barrier, false, CALLING_PLACE);
}
