#include "data_races.h"

#include <string.h>

#include "base/hash_table.h"
#include "core/debugger.h"
#include "core/support.h"
#include "partial_barriers.h"
#include "race_advice.h"

enum {
    COUNTS = UPDATES + CUSIM_ATOMIC_COUNTS,
    SWAPS = UPDATES + CUSIM_ATOMIC_SWAPS,
    MOST_SITES = 1 << 18
};

typedef struct {
    size_t number;
    uint32_t began;
    uint32_t fenced, published; // the last device-wide fence, and the last one before a flag
    uint32_t block_fenced, block_published; // the same for __threadfence_block
    bool has_fence;                         // a real one, and not one that an exchange implies
    bool is_resumed;                        // this is a later turn of a cooperative block
} BlockTimes;

Times times;
LatestReads latest_reads;

uint32_t warp_synced_at[MAX_WARPS];

static uint32_t thread_published[MAX_THREADS];
static BlockTimes *blocks, *block;
static size_t block_count;
static bool block_has_acquired; // it has made an atomic or a volatile read
static bool launch_uses_flags;  // the kernel has used a fence, or polled a flag
static CusimFenceRule fence_rule;

// Only in a cooperative launch: each block's latest turn, and the latest grid-wide barrier.
static bool takes_turns;
static HashTable latest_turns;
static uint32_t grid_synced_at;

// Two stores of the same value are harmless. A hook runs before its store and cannot see the new
// value, so the old value is saved here and compared after the store.
static struct {
    int checks_left;
    Race race;
    char old[64];
} deferred_store;
bool has_deferred_store;

static uint32_t stored_again[MAX_THREADS]; // when each thread last overwrote its own store
typedef struct {
    const char *address;
    unsigned thread;
} Poll;
static Poll polled[REMEMBERED];

static CusimSite sites[MOST_SITES];
static bool precedes_atomic[MOST_SITES]; // a read before an atomic: `if (x > top) atomicMax`

// The latest barrier, the number of barriers so far, and that number when each site first ran.
static CusimSite last_barrier;
static uint32_t barriers, first_used[MOST_SITES];

static inline unsigned site_index(CusimSite site) {
    unsigned at = (uintptr_t)site % MOST_SITES;
    if (sites[at] == site) return at;
    for (unsigned tried = 0; sites[at] != site && sites[at]; at = (at + 1) % MOST_SITES)
        if (++tried == MOST_SITES) stop_too_large();
    if (!sites[at]) first_used[at] = barriers;
    sites[at] = site;
    return at;
}

uint32_t tick(void) {
    if (++times.now == 0) stop_too_large();
    return times.now;
}

void races_begin_launch(bool is_cooperative) {
    times.now = times.last_barrier = grid_synced_at = 0;
    takes_turns = is_cooperative;
    hash_table_clear(&latest_turns);
    forget_partial_barriers();
    block_count = 0;
    launch_uses_flags = false;
    memset(polled, 0, sizeof polled);
    memset(stored_again, 0, sizeof stored_again);
    memset(warp_synced_at, 0, sizeof warp_synced_at);
    memset(thread_published, 0, sizeof thread_published);
}

void races_begin_block(size_t number) {
    require_host_memory(sizeof *blocks);
    size_t earlier = (size_t)hash_table_get(&latest_turns, number);
    BlockTimes turn = earlier ? blocks[earlier - 1] : (BlockTimes){.number = number};
    turn.began = times.block_began = tick();
    turn.is_resumed = block_has_acquired = earlier;
    APPEND(blocks, block_count, turn);
    block = &blocks[block_count - 1];
    if (takes_turns) hash_table_put(&latest_turns, number, (void *)block_count);
    last_barrier = NULL;
}

void check_grid_barrier_passed(void) {
    grid_synced_at = tick();
}

void races_switch_thread(unsigned thread) {
    times.running = thread;
    latest_reads.count = 0;
}

static const Poll *poll_of(const char *address) {
    for (int i = 0; i < REMEMBERED; i++)
        if (polled[i].address == address) return &polled[i];
    return NULL;
}

void races_note_poll(const char *address) {
    static unsigned oldest;
    if (!poll_of(address)) polled[oldest++ % REMEMBERED] = (Poll){address, times.running};
}

void races_pass_barrier(CusimSite site) {
    last_barrier = site;
    barriers++;
    times.last_barrier = tick();
    latest_reads.count = 0;
}

// Lanes outside the mask count as synchronized too. This can hide a race, but never reports a false
// one.
void check_warp_passed(unsigned warp) {
    check_deferred_store(true);
    warp_synced_at[warp] = tick();
}

void cusim_require_fences(CusimFenceRule rule) {
    fence_rule = rule;
}

// Programs often use an exchange as a lock without a fence, so by default it counts as one. It
// does not if the program has chosen __threadfence_block for the purpose.
static void imply_fence(void) {
    thread_published[times.running] = tick();
    if (fence_rule == CUSIM_FENCES_LENIENT && block->block_fenced <= block->fenced)
        block->fenced = times.now;
}

// A fence affects other blocks only once a flag has been written after it.
static void publish(const Access *access) {
    block->published = block->fenced;
    if (access->allocation->kind != CUSIM_SHARED) block->block_published = block->block_fenced;
}

void check_fence(bool is_block_scope) {
    if (!cusim_in_kernel()) return;
    launch_uses_flags = true;
    thread_published[times.running] = tick();
    if (is_block_scope)
        block->block_fenced = times.now;
    else
        block->fenced = times.now;
    block->has_fence = true;
}

static const BlockTimes *block_at(uint32_t time) {
    size_t low = 0, high = block_count - 1;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (blocks[middle].began <= time)
            low = middle;
        else
            high = middle - 1;
    }
    if (takes_turns) low = (size_t)hash_table_get(&latest_turns, blocks[low].number) - 1;
    return &blocks[low];
}

// A block's earlier turns count as ordered. This can hide a race, but never reports a false one.
static bool is_published(uint32_t time) {
    const BlockTimes *maker = block_at(time);
    return time < maker->published || time < grid_synced_at || maker == block;
}

static inline bool is_ordered(AccessRecord earlier) {
    if (earlier.time < block->began)
        return block_has_acquired && (earlier.action >= UPDATES || is_published(earlier.time));
    unsigned warp = times.running / WARP_SIZE;
    return earlier.thread == times.running || earlier.time < times.last_barrier ||
           (earlier.thread / WARP_SIZE == warp && earlier.time < warp_synced_at[warp]) ||
           (block_has_acquired && earlier.time < thread_published[earlier.thread]) ||
           (has_partial_barriers && earlier.time < seen_by_warp[warp][earlier.thread]);
}

// Whether another block made this store and then set a flag, with too weak a fence between them.
static bool lacks_device_fence(AccessRecord earlier) {
    return earlier.action == WRITES && earlier.time < block->began &&
           earlier.time >= block_at(earlier.time)->published &&
           earlier.time < block_at(earlier.time)->block_published;
}

// Whether the two accesses are a known way to communicate without a barrier.
static bool is_harmless(AccessRecord earlier, AccessRecord later, bool is_shared) {
    Action x = earlier.action, y = later.action;
    if (x >= UPDATES && y >= UPDATES) return true;
    // Reading a maximum while atomics change it is a common optimization in global memory. In
    // shared memory it usually means a missing barrier, unless an atomic follows the read.
    if (x == READS && y > COUNTS && (!is_shared || precedes_atomic[earlier.site])) return true;
    if (y == READS && x > COUNTS && (!is_shared || precedes_atomic[later.site])) return true;
    bool both_signal = (earlier.is_volatile || x >= UPDATES) && (later.is_volatile || y >= UPDATES);
    bool is_flag = earlier.is_volatile + later.is_volatile == 1 && (x == SWAPS || y == SWAPS);
    return (both_signal && (launch_uses_flags || !is_shared || is_flag)) ||
           (launch_uses_flags && (x == SWAPS || y == SWAPS));
}

void check_deferred_store(bool finally) {
    if (!has_deferred_store) return;
    has_deferred_store = !finally && --deferred_store.checks_left > 0;
    if (memcmp(deferred_store.old, deferred_store.race.address, deferred_store.race.bytes) == 0)
        return;
    has_deferred_store = false;
    report_race(&deferred_store.race);
}

static RaceAccess describe_access(AccessRecord record) {
    return (RaceAccess){sites[record.site], mode_of(record.action), record.thread,
                        block_at(record.time)->number, first_used[record.site] != barriers};
}

// `read` and `write` are the two records of this byte, and `earlier` is one of them.
__attribute__((noinline)) static void on_conflict(AccessRecord earlier, AccessRecord later,
                                                  AccessRecord read, AccessRecord write,
                                                  const Access *access) {
    bool is_unfenced = later.action == READS && lacks_device_fence(earlier);
    if (!is_unfenced && is_harmless(earlier, later, access->allocation->kind == CUSIM_SHARED))
        return;
    bool has_stored = write.time && write.action == WRITES && !is_ordered(write);
    bool has_updated =
        has_stored && read.thread == write.thread && read.time && read.time <= write.time;
    Race race = {.later = describe_access(later),
                 .earlier = describe_access(earlier),
                 .allocation = access->allocation,
                 .address = access->address,
                 .bytes = access->bytes,
                 .both_store = has_stored && write.site == later.site,
                 .both_update = has_updated && read.site == later.site,
                 .is_in_loop =
                     stored_again[earlier.thread] >= larger(times.last_barrier, block->began),
                 .fence_is_late = block_has_acquired && earlier.time < block->began &&
                                  earlier.time < block_at(earlier.time)->fenced,
                 .read_follows_fence = earlier.action == READS && earlier.time < block->began &&
                                       block_at(earlier.time)->has_fence,
                 .lacks_device_fence = is_unfenced,
                 .barrier = last_barrier};
    // Threads may all fill a table alike, and each then read what it has stored itself.
    bool may_be_alike = earlier.action == WRITES || (race.both_store && write.time <= read.time);
    if (!may_be_alike || later.action != WRITES || access->bytes > sizeof deferred_store.old)
        return report_race(&race);
    if (has_deferred_store && deferred_store.race.address == access->address) return;
    race.deferred_id = mark_deferred_finding();
    deferred_store.race = race;
    deferred_store.checks_left = 2; // a struct copy runs both of its hooks before it stores
    memcpy(deferred_store.old, access->address, access->bytes);
    has_deferred_store = true;
}

void record_first_access(AccessRecord *record, Mode mode, CusimSite site) {
    *record = (AccessRecord){times.now, times.running, mode, false, site_index(site)};
}

void record_read(AccessRecord *read, uint32_t since, CusimSite site) {
    if (read->time < since || is_ordered(*read)) record_first_access(read, READS, site);
}

static inline bool conflict(AccessRecord earlier, AccessRecord later) {
    return (earlier.action != READS || later.action != READS) && !is_ordered(earlier);
}

static void note_synchronizing(const Access *access) {
    if (access->action != WRITES) block_has_acquired = true;
    const Poll *poll = access->action != READS ? poll_of(access->address) : NULL;
    if (poll && poll->thread != times.running) launch_uses_flags = true;
    if (access->action == SWAPS) imply_fence();
    if (access->action != READS) publish(access);
    for (unsigned i = 0; access->action > COUNTS && i < REMEMBERED && i < latest_reads.count; i++)
        if (latest_reads.addresses[i] == access->address)
            precedes_atomic[site_index(latest_reads.sites[i])] = true;
}

// A plain `*lock = 0` releases a lock, just as atomicExch does.
__attribute__((noinline)) static void note_plain_unlock(ShadowSpan span, const Access *access) {
    if (!span.page->reads || span.page->reads[span.first].action != SWAPS) return;
    imply_fence();
    publish(access);
}

// Atomics are recorded as reads, so that they never replace the record of an earlier plain write.
// Of two unordered accesses the older is kept, because the running thread cannot race with itself.
bool check_span_for_races(ShadowSpan span, const Access *access) {
    Mode mode = mode_of(access->action);
    bool is_shared = access->allocation->kind == CUSIM_SHARED;
    if (mode == UPDATES || access->is_volatile) note_synchronizing(access);
    AccessRecord record = {times.now, times.running, access->action, access->is_volatile,
                           site_index(access->site)};
    if (is_shared && mode == READS) remember_read(access->address, access->site);
    AccessRecord *own = access_records(span.page, mode != WRITES);
    AccessRecord *first_writes = mode == UPDATES ? access_records(span.page, false) : NULL;
    const AccessRecord *reads = span.page->reads, *writes = span.page->writes;
    // Each block has its own shared memory, so what earlier blocks did to it does not count.
    uint32_t since = is_shared ? block->began : 1;
    bool was_written = is_shared && block->is_resumed;
    for (size_t i = span.first; i < span.end; i++) {
        AccessRecord read = reads && reads[i].time >= since ? reads[i] : (AccessRecord){0};
        AccessRecord write = writes && writes[i].time >= since ? writes[i] : (AccessRecord){0};
        was_written |= write.time != 0;
        if (write.time && conflict(write, record)) on_conflict(write, record, read, write, access);
        if (read.time && conflict(read, record)) on_conflict(read, record, read, write, access);
        if (mode == WRITES && write.time == times.now && write.thread == times.running)
            stored_again[times.running] = times.now;
        if (first_writes && !write.time) first_writes[i] = record;
        bool repeats_store = mode == WRITES && own[i].site == record.site && has_deferred_store;
        if (own[i].time < since || repeats_store || is_ordered(own[i])) own[i] = record;
    }
    if (block_has_acquired && mode == WRITES) note_plain_unlock(span, access);
    // Under the strictest rule, such a store is judged as if a __threadfence_block followed it.
    if (access->is_volatile && fence_rule == CUSIM_FENCES_FOR_VOLATILE_DATA && mode == WRITES &&
        !is_shared && access->bytes <= 4 && !block->fenced)
        block->block_fenced = tick();
    return was_written;
}
