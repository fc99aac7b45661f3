/*
 * mbarrier. A phase is complete when all its arrivals have come, and all the bytes that it expects
 * have landed. They land when a thread waits, and only as many as the phase needs.
 */
#include <inttypes.h>

#include "core/support.h"
#include "core/tool_events.h"
#include "instructions.h"
#include "state.h"

// A program may test a phase for a while, and then do something else.
enum { MAX_IDLE_POLLS = 200000, MBARRIER_BYTES = 8 };

static Mbarrier *find_mbarrier(const PtxState *state, const void *address) {
    for (size_t i = 0; i < state->mbarrier_count; i++)
        if (state->mbarriers[i]->address == address) return state->mbarriers[i];
    return NULL;
}

Mbarrier *mbarrier_at(const void *address, CusimSite site) {
    Mbarrier *barrier = find_mbarrier(ptx_state(), address);
    if (!barrier) {
        Report report = thread_error(threadIdx, site, "uninitialized-read",
                                     "uses an mbarrier that nothing has initialized");
        stop_kernel(&report, "Usual cause: a wrong index of the barrier, or no __syncthreads() "
                             "between one thread's init and the others' first use.");
    }
    if (checks_are_on) check_lane_access(ASYNC_UNIT, address, MBARRIER_BYTES, false, site);
    return barrier;
}

void wake_pollers(void) {
    Block *block = running_block();
    for (unsigned warp = 0; warp < block->warp_count; warp++)
        block->warps[warp].polling = 0;
    ptx_state()->idle_polls = 0;
}

static void init(void *address, unsigned count, CusimSite site) {
    PtxState *state = ptx_state();
    require_aligned(address, MBARRIER_BYTES, "an mbarrier", site);
    check_lane_access(ASYNC_UNIT, address, MBARRIER_BYTES, true, site);
    Mbarrier *barrier = find_mbarrier(state, address);
    if (!barrier && state->mbarrier_count == state->allocated_mbarriers)
        APPEND(state->mbarriers, state->allocated_mbarriers, allocate_zeroed(1, sizeof *barrier));
    if (!barrier) barrier = state->mbarriers[state->mbarrier_count++];
    reset_queue(&barrier->loads);
    *barrier = (Mbarrier){address, .expected = (int)count, .missing = (int)count, .made_at = site,
                          .loads = barrier->loads};
}

static bool is_complete(const Mbarrier *barrier) {
    return barrier->missing == 0 && barrier->landed_bytes == barrier->expected_bytes;
}

static void land_next_piece(Mbarrier *barrier) {
    const Piece *piece = &barrier->loads.pieces[barrier->loads.first];
    if (piece->kind == DEFERRED_ARRIVAL) {
        Queue *copies = &ptx_state()->threads[piece->thread].copies;
        while (copies->ended < piece->group)
            end_piece(copies);
        barrier->missing--;
        barrier->deferred--;
    }
    barrier->landed_bytes += piece->bytes;
    end_piece(&barrier->loads);
}

static void begin_next_phase(Mbarrier *barrier) {
    barrier->phase++;
    barrier->waited_at = barrier->first_pass.site = NULL;
    barrier->missing = barrier->expected;
    barrier->expected_bytes = barrier->landed_bytes = 0;
    check_phase_complete(barrier->address);
    wake_pollers();
}

// To the checker, the running thread writes what lands, and then arrives.
static void try_to_complete(Mbarrier *barrier) {
    const Queue *loads = &barrier->loads;
    if (barrier->missing > barrier->deferred || loads->first == loads->end) return;
    while (!is_complete(barrier) && loads->first < loads->end)
        land_next_piece(barrier);
    check_arrival(barrier->address);
    if (is_complete(barrier)) begin_next_phase(barrier);
}

static void expect(Mbarrier *barrier, unsigned bytes, CusimSite site) {
    if (barrier->missing == 0) try_to_complete(barrier);
    barrier->expected_bytes += bytes;
    barrier->expected_at = site;
}

static uint64_t arrive(Mbarrier *barrier, unsigned count, bool drops, CusimSite site) {
    if (barrier->missing == barrier->deferred) try_to_complete(barrier);
    if ((int)count > barrier->missing - barrier->deferred) {
        Report report = thread_error(threadIdx, site, "barrier-divergence",
                                     "arrives at an mbarrier whose phase needs no more arrivals");
        add_note(&report, barrier->made_at, "it expects %d in each phase", barrier->expected);
        stop_kernel(&report, "Usual cause: every thread arrives where the count is for one, or an "
                             "arrival for the next phase that does not wait for this one.");
    }
    uint64_t phase = barrier->phase;
    barrier->missing -= (int)count;
    barrier->expected -= drops ? (int)count : 0;
    barrier->arrived_at = site;
    check_arrival(barrier->address);
    if (is_complete(barrier))
        begin_next_phase(barrier);
    else if (barrier->missing == barrier->deferred)
        wake_pollers();
    return phase;
}

// Of those that are waited for, the nearest to complete is the likely cause: the others follow.
static const Mbarrier *likely_culprit(const Mbarrier *found) {
    const PtxState *state = ptx_state();
    for (size_t i = 0; i < state->mbarrier_count; i++) {
        const Mbarrier *each = state->mbarriers[i];
        if (each->waited_at && found->missing > 0 &&
            (each->missing == 0 ||
             (each->missing < each->expected && found->missing == found->expected)))
            found = each;
    }
    return found;
}

static _Noreturn void report_endless_wait(const Mbarrier *barrier) {
    Report report = error_at(barrier->waited_at, "barrier-divergence",
                             "block (%u,%u,%u) waits here for an mbarrier's phase %" PRIu64
                             ", which can never complete: it has %d of its %d arrivals",
                             blockIdx.x, blockIdx.y, blockIdx.z, barrier->phase,
                             barrier->expected - barrier->missing, barrier->expected);
    if (barrier->missing == 0) {
        add_note(&report, barrier->expected_at,
                 "it is told to expect %" PRId64 " bytes, and its copies bring %" PRId64,
                 barrier->expected_bytes, barrier->landed_bytes);
        stop_kernel(&report, "Usual cause: a copy that is skipped or names another barrier, or a "
                             "wrong size. Expect the bytes of all the phase's whole boxes.");
    }
    add_note(&report, barrier->made_at, "the count is set here");
    if (barrier->arrived_at) add_note(&report, barrier->arrived_at, "the latest arrival was here");
    if (own_block->at_barrier)
        add_note(&report, own_block->threads[own_block->first_at_barrier].waits_at,
                 "others wait here");
    stop_kernel(&report,
                barrier->missing < barrier->expected
                    ? "Usual cause: a count that is larger than the number of threads that arrive."
                    : "Usual cause: the wrong parity, or a missing arrival. The parity is 0 for a "
                      "barrier's first phase, and flips with each use of that barrier. A producer "
                      "starts with 1, so that its first wait passes.");
}

static void note_pass(Mbarrier *barrier, CusimSite site) {
    if (barrier->first_pass.site == site && barrier->first_pass.thread == own_block->running)
        ptx_state()->stale_wait = site;
    if (!barrier->first_pass.site) barrier->first_pass.thread = own_block->running;
    if (!barrier->first_pass.site) barrier->first_pass.site = site;
    check_phase_seen(barrier->address);
}

static bool test(const void *address, uint64_t parity, CusimSite site) {
    Mbarrier *barrier = mbarrier_at(address, site);
    if ((barrier->phase ^ parity) % 2 == 0) try_to_complete(barrier);
    if ((barrier->phase ^ parity) % 2) {
        if (checks_are_on) note_pass(barrier, site);
        return true;
    }
    barrier->waited_at = site;
    Block *block = running_block();
    block->warps[block->running / WARP_SIZE].polling |= 1U << block->running % WARP_SIZE;
    if (yield_to_working_thread()) return false;
    if (++ptx_state()->idle_polls == MAX_IDLE_POLLS) report_endless_wait(likely_culprit(barrier));
    cusim_yield();
    return false;
}

static void *address_in(const Ptx *ptx, size_t index) {
    return get_address(ptx, index, ptx->instruction->is_shared[0]);
}

void ptx_mbarrier_init(Ptx *ptx) {
    init(address_in(ptx, 0), (unsigned)get(ptx, 1), ptx->place.site);
}

void ptx_mbarrier_expect(Ptx *ptx) {
    expect(mbarrier_at(address_in(ptx, 0), ptx->place.site), (unsigned)get(ptx, 1),
           ptx->place.site);
}

// mbarrier.arrive phase, [barrier], then a count, or with expect_tx the bytes.
void ptx_mbarrier_arrive(Ptx *ptx) {
    Mbarrier *barrier = mbarrier_at(address_in(ptx, 1), ptx->place.site);
    bool has_count = ptx->instruction->operand_count > 2 && !HAS(ptx, expect_tx);
    if (HAS(ptx, expect_tx)) expect(barrier, (unsigned)get(ptx, 2), ptx->place.site);
    set_result(ptx, arrive(barrier, has_count ? (unsigned)get(ptx, 2) : 1,
                           ptx->instruction->opcode == OP_mbarrier_drop, ptx->place.site));
}

void ptx_mbarrier_drop(Ptx *ptx) {
    ptx_mbarrier_arrive(ptx);
}

// What an arrival returns is the number of its phase, so it serves as the parity too.
void ptx_mbarrier_test(Ptx *ptx) {
    set_result(ptx, test(address_in(ptx, 1), get(ptx, 2), ptx->place.site));
}

void ptx_mbarrier_try(Ptx *ptx) {
    ptx_mbarrier_test(ptx);
}

void cusim_barrier_init(void *barrier, unsigned count) {
    init(barrier, count, __builtin_return_address(0));
}

void cusim_barrier_expect(void *barrier, unsigned bytes) {
    CusimSite site = __builtin_return_address(0);
    expect(mbarrier_at(barrier, site), bytes, site);
}

uint64_t cusim_barrier_arrive(void *barrier, unsigned count, bool drops) {
    CusimSite site = __builtin_return_address(0);
    return arrive(mbarrier_at(barrier, site), count, drops, site);
}

bool cusim_barrier_test(void *barrier, uint64_t parity) {
    return test(barrier, parity, __builtin_return_address(0));
}
