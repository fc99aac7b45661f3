#include "async_uses.h"

#include <string.h>

#include "base/hash_table.h"
#include "core/support.h"
#include "data_races.h"
#include "exec/stops.h"
#include "kernel_accesses.h"
#include "ptx/state.h"

#define KIND "async-copy-pending"

/** The pieces in flight that read, and that write, one word of shared memory. */
typedef struct {
    uint16_t counts[2];
} Marks;

/** A piece in flight, and the queue in which it waits. */
typedef struct {
    const Piece *piece;
    const Queue *queue;
    const Mbarrier *barrier;
} Pending;

static const char *const NAMES[] = {[THREAD_COPY] = "an asynchronous copy",
                                    [BULK_LOAD] = "a TMA load",
                                    [BULK_STORE] = "a TMA store",
                                    [WGMMA_INPUT] = "a wgmma",
                                    [WGMMA_OUTPUT] = "a wgmma"};

static const char BARRIER_AFTER_WAIT[] =
    "Usual cause: no barrier after the wait. A thread waits only for its own copies. Commit, wait, "
    "and then call __syncthreads(), which shows them to the others.";
static const char REFILLED_TOO_SOON[] =
    "Usual cause: a missing barrier. A copy may start only after all threads have passed one since "
    "they last read its stage. And they may read it only after the wait, and a barrier after that.";
static const char WAIT_FOR_MBARRIER[] =
    "Usual cause: no wait for the mbarrier, or one with the wrong stage or parity, which passes at "
    "once. Each warp that reads the tile must wait for the phase that its copy completes.";
static const char REFILLED_UNDER_WGMMA[] =
    "Usual cause: a stage that is refilled while wgmma still reads it. Commit, wait with "
    "wgmma.wait_group until that group is done, and only then pass the barrier or arrive at the "
    "mbarrier that frees the stage.";
static const char REFILLED_UNDER_STORE[] =
    "Usual cause: a tile that is refilled while TMA still reads it. The thread that started the "
    "store must commit it and wait with cp.async.bulk.wait_group, and a barrier must follow.";

size_t async_use_count;

static HashTable marks_by_allocation, kinds_by_site;
static const Piece *beginning;

static Marks *marks_at(const Allocation *allocation, const char *address) {
    size_t bytes = (allocation->bytes / 4 + 1) * sizeof(Marks);
    Marks *marks = hash_table_obtain(&marks_by_allocation, (uintptr_t)allocation, bytes);
    return &marks[(address - allocation->start) / 4];
}

static void count_use(int change) {
    full_checks -= async_use_count > 0;
    async_use_count += (size_t)change;
    full_checks += async_use_count > 0;
}

void forget_async_uses(void) {
    count_use(-(int)async_use_count);
    hash_table_free_values(&marks_by_allocation);
}

// Returns NULL if the piece is not in shared memory.
static Allocation *shared_memory_of(const Piece *piece) {
    static Allocation *latest;
    if (piece->kind == WGMMA_OUTPUT) return NULL;
    if (!latest || !holds(latest, piece->address, 1)) {
        Allocation *found = allocation_of(piece->address);
        latest = found && found->kind == CUSIM_SHARED ? found : NULL;
    }
    return latest;
}

void check_async_begin(const Piece *piece) {
    if (!kernel_is_running) return;
    count_use(1);
    if (piece->kind == WGMMA_OUTPUT) return;
    hash_table_put(&kinds_by_site, (uintptr_t)piece->place.site, (void *)&NAMES[piece->kind]);
    beginning = piece;
    check_lane_access(piece->kind == THREAD_COPY ? ASYNC_COPY : ASYNC_UNIT, piece->address,
                      piece->bytes, writes_memory(piece), piece->place.site);
    beginning = NULL;
    const Allocation *allocation = shared_memory_of(piece);
    if (!allocation) {
        Report report =
            thread_error(threadIdx, piece->place.site, "out-of-bounds",
                         "gives %s other memory where it needs shared memory", NAMES[piece->kind]);
        stop_at_finding(&report, "Usual cause: source and destination swapped, or an array that "
                                 "lacks __shared__.");
    }
    Marks *marks = marks_at(allocation, piece->address);
    for (size_t word = 0; 4 * word < piece->bytes; word++)
        marks[word].counts[writes_memory(piece)]++;
}

// A cooperative block may end a piece that it began in an earlier turn, whose marks are gone.
void check_async_end(const Piece *piece) {
    if (!kernel_is_running) return;
    if (async_use_count) count_use(-1);
    Allocation *allocation = shared_memory_of(piece);
    if (!allocation) return;
    bool writes = writes_memory(piece);
    Marks *marks = marks_at(allocation, piece->address);
    for (size_t word = 0; 4 * word < piece->bytes; word++)
        marks[word].counts[writes] -= marks[word].counts[writes] > 0;
    has_deferred_store &= !writes; // a landing is no second store
    ShadowSpan span = shadow_span_at(allocation, piece->address, piece->bytes);
    AccessRecord *records = access_records(span.page, !writes);
    for (size_t i = span.first; i < span.end; i++)
        record_first_access(&records[i], writes ? WRITES : READS, piece->place.site);
}

static const Piece *find_conflict(const Queue *queue, const Access *access) {
    for (size_t i = queue->first; i < queue->end; i++) {
        const Piece *piece = &queue->pieces[i];
        if (piece->address < access->address + access->bytes &&
            access->address < piece->address + piece->bytes &&
            (access->action != READS || writes_memory(piece)))
            return piece;
    }
    return NULL;
}

static Pending pending_in(const Queue *queue, const Mbarrier *barrier, const Access *access) {
    return (Pending){find_conflict(queue, access), queue, barrier};
}

static Pending find_pending(const Access *access) {
    const PtxState *state = ptx_state();
    Pending found = {0};
    for (size_t i = 0; !found.piece && i < state->mbarrier_count; i++)
        found = pending_in(&state->mbarriers[i]->loads, state->mbarriers[i], access);
    for (size_t i = 0; !found.piece && i < COUNT_OF(state->wgmma_inputs); i++)
        found = pending_in(&state->wgmma_inputs[i], NULL, access);
    for (size_t i = 0; !found.piece && i < running_block()->size; i++) {
        found = pending_in(&state->threads[i].copies, NULL, access);
        if (!found.piece) found = pending_in(&state->threads[i].stores, NULL, access);
    }
    return found;
}

// Whether a wait came after the piece began, and left it in flight.
static bool has_outlived_wait(Pending pending) {
    const Queue *queue = pending.queue;
    size_t number = queue->ended + (size_t)(pending.piece - &queue->pieces[queue->first]);
    return number < queue->begun_before_wait;
}

static const char *advice_on(Pending pending, const Access *access) {
    const Piece *piece = pending.piece;
    if (piece->kind == WGMMA_INPUT) return REFILLED_UNDER_WGMMA;
    if (piece->kind == BULK_STORE) return REFILLED_UNDER_STORE;
    if (piece->kind == WGMMA_OUTPUT)
        return "Usual cause: no wait before the sums are used. They are ready only after "
               "wgmma.commit_group and wgmma.wait_group 0.";
    if (access->action != READS)
        return "Usual cause: a stage that is filled again before its last copy was waited for and "
               "used. Check the stage's index, and the wait before it is refilled.";
    if (pending.barrier)
        return pending.barrier->expected_bytes == 0
                   ? "Usual cause: an mbarrier that expects too few bytes, so that its phase "
                     "completes early. Give expect_tx the bytes of all the phase's copies."
                   : WAIT_FOR_MBARRIER;
    if (!has_outlived_wait(pending))
        return "Usual cause: a missing wait. A barrier does not wait for asynchronous copies: each "
               "thread commits and waits for its own, and a __syncthreads() comes after that.";
    if (piece->group >= pending.queue->committed_before_wait)
        return "Usual cause: a missing commit. A wait covers only the groups that were committed "
               "before it: copy, commit, wait, in that order.";
    return "Usual cause: too weak a wait. Its number is how many of the latest groups may stay in "
           "flight. Lower it, or commit a group in every round, even an empty one near the end.";
}

// A wait that has passed twice in one phase is the likelier cause of whatever follows.
static _Noreturn void stop(Report *report, const char *advice) {
    CusimSite stale = ptx_state()->stale_wait;
    if (stale) add_note(report, stale, "this wait has passed twice in the same phase");
    stop_at_finding(report, stale ? "Usual cause: a parity that does not flip. It is 0 for an "
                                    "mbarrier's first phase, 1 for its second, and then 0 again."
                                  : advice);
}

// The threads run the same code. So if this one has waited for the copy's group, its owner will
// too, and if this one has not yet committed that group, its owner is a round ahead.
static const char *advice_on_missing_barrier(Pending pending, const Access *access) {
    const Queue *own = &own_queues()->copies;
    if (pending.piece->kind != THREAD_COPY || access->action != READS) return NULL;
    if (own->completed > pending.piece->group) return BARRIER_AFTER_WAIT;
    bool is_behind = own->committed > 0 && own->committed < pending.queue->committed;
    return is_behind && own->committed <= pending.piece->group ? REFILLED_TOO_SOON : NULL;
}

static _Noreturn void report_pending(Pending pending, const Access *access, const char *what) {
    const Piece *piece = pending.piece;
    const char *lacks_barrier = advice_on_missing_barrier(pending, access);
    Report report =
        thread_error(threadIdx, access->site, lacks_barrier ? "data-race" : KIND,
                     "%s %s, which %s is still %s", verb_for(mode_of(access->action)), what,
                     NAMES[piece->kind], writes_memory(piece) ? "writing" : "reading");
    uint3 owner = index_in(blockDim, piece->thread);
    if (piece->kind == THREAD_COPY)
        add_note(&report, piece->place.site, "thread (%u,%u,%u) started it here", owner.x, owner.y,
                 owner.z);
    else
        add_note(&report, piece->place.site, "it was started here");
    SourceLine call = line_of(piece->place.site), own = line_of(piece->place.instruction);
    if (call.line != own.line && strcmp(call.file, own.file) == 0)
        add_note(&report, piece->place.instruction, "by this instruction");
    if (!lacks_barrier && has_outlived_wait(pending))
        add_note(&report, pending.queue->waited_at, "this wait does not cover it");
    stop(&report, lacks_barrier ? lacks_barrier : advice_on(pending, access));
}

void check_async_use(const Access *access) {
    const Marks *marks = marks_at(access->allocation, access->address);
    bool is_marked = false;
    for (size_t word = 0; 4 * word < (uintptr_t)access->address % 4 + access->bytes; word++)
        is_marked |= marks[word].counts[1] || (marks[word].counts[0] && access->action != READS);
    Pending pending = is_marked ? find_pending(access) : (Pending){0};
    if (!pending.piece) return;
    bool is_repeated = beginning && beginning->kind == pending.piece->kind &&
                       memcmp(beginning->data, pending.piece->data, PIECE_BYTES) == 0;
    if (!is_repeated)
        report_pending(pending, access,
                       element_phrase(access->allocation, access->address, access->bytes).text);
}

void check_accumulator_use(const Access *access) {
    Pending pending = pending_in(&own_queues()->accumulators, NULL, access);
    if (pending.piece) report_pending(pending, access, "an accumulator");
}

// The kind of the operation, or -1 if that side of the race is an ordinary access.
static int async_kind(RaceAccess side) {
    const char *const *name = hash_table_get(&kinds_by_site, (uintptr_t)side.site);
    return name && writes_memory(&(Piece){.kind = name - NAMES}) == (side.mode == WRITES)
               ? (int)(name - NAMES)
               : -1;
}

void report_if_async_race(const Race *race) {
    int earlier = async_kind(race->earlier), later = async_kind(race->later);
    if (race->allocation->kind != CUSIM_SHARED || (earlier < 0 && later < 0)) return;
    Report report =
        thread_error(threadIdx, race->later.site, earlier > THREAD_COPY ? KIND : "data-race",
                     "%s %s, and nothing orders that after %s", verb_for(race->later.mode),
                     element_phrase(race->allocation, race->address, race->bytes).text,
                     earlier >= 0 ? NAMES[earlier] : "another thread's use");
    add_note(&report, race->earlier.site, "it is %s here",
             race->earlier.mode == READS ? "read" : "written");
    static const char *const after[] = {[THREAD_COPY] = BARRIER_AFTER_WAIT,
                                        [BULK_LOAD] = WAIT_FOR_MBARRIER,
                                        [BULK_STORE] = REFILLED_UNDER_STORE,
                                        [WGMMA_INPUT] = REFILLED_UNDER_WGMMA};
    stop(&report, earlier >= 0 ? after[earlier]
                  : race->later.mode == READS
                      ? "Usual cause: no barrier between the stores to a tile and the wgmma or the "
                        "TMA store that reads it. Store, fence.proxy.async, then barrier."
                      : REFILLED_TOO_SOON);
}
