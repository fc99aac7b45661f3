#include "races.h"

#include <string.h>

#include "../runtime/debugger.h"
#include "../runtime/support.h"
#include "race_advice.h"

enum {
    COUNTS = UPDATES + CUSIM_ATOMIC_COUNTS,
    SWAPS = UPDATES + CUSIM_ATOMIC_SWAPS,
    MOST_SITES = 1 << 18
};

typedef struct {
    size_t number;
    uint32_t began;
    uint32_t fenced, published; // the last device-wide fence, and the last that a signal followed
    uint32_t block_fenced, block_published; // the same for __threadfence_block
} BlockTimes;

Times times;
LatestReads latest_reads;

static uint32_t warp_met[MOST_WARPS], thread_published[MOST_THREADS];
static BlockTimes *blocks, *block;
static size_t block_count;
static bool block_has_listened; // with an atomic or a volatile read
static CusimFenceRule fence_rule;
static bool launch_signals; // with a fence or a spin

// Stores of the value that is already there cannot matter. But a hook runs before its store, so
// the old value is kept here, and compared once the store has happened.
static struct {
    int looks_left;
    Race race;
    char old[64];
} doubtful;
bool store_is_doubtful;

static uint32_t stored_again[MOST_THREADS]; // when a thread last wrote over its own store
typedef struct {
    const char *address;
    unsigned thread;
} Poll;
static Poll polled[REMEMBERED];

static CusimSite sites[MOST_SITES];
static bool is_peek[MOST_SITES]; // a read that an atomic follows, as in `if (x > top) atomicMax`

// The barrier that opened last, and when each site was first used, counted in barriers.
static CusimSite last_barrier;
static uint32_t barriers, first_used[MOST_SITES];

static inline unsigned number_of(CusimSite site) {
    unsigned at = (uintptr_t)site % MOST_SITES;
    if (sites[at] == site) return at;
    for (unsigned tried = 0; sites[at] != site && sites[at]; at = (at + 1) % MOST_SITES)
        if (++tried == MOST_SITES) stop_too_large();
    if (!sites[at]) first_used[at] = barriers;
    sites[at] = site;
    return at;
}

static uint32_t tick(void) {
    if (++times.now == 0) stop_too_large();
    return times.now;
}

void races_begin_launch(void) {
    times.now = times.last_barrier = 0;
    block_count = 0;
    launch_signals = false;
    memset(polled, 0, sizeof polled);
    memset(stored_again, 0, sizeof stored_again);
    memset(warp_met, 0, sizeof warp_met);
    memset(thread_published, 0, sizeof thread_published);
}

void races_begin_block(size_t number) {
    expect_to_use(sizeof *blocks);
    APPEND(blocks, block_count, (BlockTimes){.number = number, .began = tick()});
    block = &blocks[block_count - 1];
    times.block_began = block->began;
    last_barrier = NULL;
    block_has_listened = false;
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

// Lanes outside the mask count as having met too. That can hide a race, but never invents one.
void check_warp_passed(unsigned warp) {
    settle_store(true);
    warp_met[warp] = tick();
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

// Other blocks learn of a fence only from a signal that follows it.
static void give_signal(const Access *access) {
    block->published = block->fenced;
    if (access->allocation->kind != CUSIM_SHARED) block->block_published = block->block_fenced;
}

void check_fence(bool is_block_scope) {
    if (!cusim_in_kernel()) return;
    launch_signals = true;
    thread_published[times.running] = tick();
    if (is_block_scope)
        block->block_fenced = times.now;
    else
        block->fenced = times.now;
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
    return &blocks[low];
}

static inline bool is_ordered(Stamp earlier) {
    if (earlier.time < block->began)
        return block_has_listened &&
               (earlier.action >= UPDATES || earlier.time < block_at(earlier.time)->published);
    unsigned warp = times.running / WARP_SIZE;
    return earlier.thread == times.running || earlier.time < times.last_barrier ||
           (earlier.thread / WARP_SIZE == warp && earlier.time < warp_met[warp]) ||
           (block_has_listened && earlier.time < thread_published[earlier.thread]);
}

// Whether another block made this store and then a signal, with too weak a fence between them.
static bool lacks_device_fence(Stamp earlier) {
    return earlier.action == WRITES && earlier.time < block->began &&
           earlier.time >= block_at(earlier.time)->published &&
           earlier.time < block_at(earlier.time)->block_published;
}

// Whether the two are a way of signalling that works without a barrier.
static bool is_harmless(Stamp earlier, Stamp later, bool is_shared) {
    Action x = earlier.action, y = later.action;
    if (x >= UPDATES && y >= UPDATES) return true;
    // A block's own maximum is meant to be whole when it is read. One in global memory may not be.
    if (x == READS && y > COUNTS && (!is_shared || is_peek[earlier.site])) return true;
    if (y == READS && x > COUNTS && (!is_shared || is_peek[later.site])) return true;
    bool both_signal = (earlier.is_volatile || x >= UPDATES) && (later.is_volatile || y >= UPDATES);
    bool is_flag = earlier.is_volatile + later.is_volatile == 1 && (x == SWAPS || y == SWAPS);
    return (both_signal && (launch_signals || !is_shared || is_flag)) ||
           (launch_signals && (x == SWAPS || y == SWAPS));
}

void settle_store(bool finally) {
    if (!store_is_doubtful) return;
    store_is_doubtful = !finally && --doubtful.looks_left > 0;
    if (memcmp(doubtful.old, doubtful.race.address, doubtful.race.bytes) == 0) return;
    store_is_doubtful = false;
    report_race(&doubtful.race);
}

static Side side_of(Stamp stamp) {
    return (Side){sites[stamp.site], mode_of(stamp.action), stamp.thread,
                  block_at(stamp.time)->number, first_used[stamp.site] != barriers};
}

// `read` and `write` are the records of the byte, of which `earlier` is one.
__attribute__((noinline)) static void on_conflict(Stamp earlier, Stamp later, Stamp read,
                                                  Stamp write, const Access *access) {
    bool is_unfenced = later.action == READS && lacks_device_fence(earlier);
    if (!is_unfenced && is_harmless(earlier, later, access->allocation->kind == CUSIM_SHARED))
        return;
    bool has_stored = write.time && write.action == WRITES && !is_ordered(write);
    bool has_updated =
        has_stored && read.thread == write.thread && read.time && read.time <= write.time;
    Race race = {.later = side_of(later),
                 .earlier = side_of(earlier),
                 .allocation = access->allocation,
                 .address = access->address,
                 .bytes = access->bytes,
                 .both_store = has_stored && write.site == later.site,
                 .both_update = has_updated && read.site == later.site,
                 .is_in_rounds =
                     stored_again[earlier.thread] >= larger(times.last_barrier, block->began),
                 .fence_is_late = block_has_listened && earlier.time < block->began &&
                                  earlier.time < block_at(earlier.time)->fenced,
                 .lacks_device_fence = is_unfenced,
                 .barrier = last_barrier};
    if (earlier.action != WRITES || later.action != WRITES || access->bytes > sizeof doubtful.old)
        return report_race(&race);
    if (store_is_doubtful && doubtful.race.address == access->address) return;
    race.moment = mark_moment();
    doubtful.race = race;
    doubtful.looks_left = 2; // a struct's store comes after the hooks of both its sides
    memcpy(doubtful.old, access->address, access->bytes);
    store_is_doubtful = true;
}

void stamp_first(Stamp *stamp, Mode mode, CusimSite site) {
    *stamp = (Stamp){times.now, times.running, mode, false, number_of(site)};
}

void stamp_read(Stamp *read, uint32_t since, CusimSite site) {
    if (read->time < since || is_ordered(*read)) stamp_first(read, READS, site);
}

static inline bool conflict(Stamp earlier, Stamp later) {
    return (earlier.action != READS || later.action != READS) && !is_ordered(earlier);
}

static void note_synchronising(const Access *access) {
    if (access->action != WRITES) block_has_listened = true;
    const Poll *poll = access->action != READS ? poll_of(access->address) : NULL;
    if (poll && poll->thread != times.running) launch_signals = true;
    if (access->action == SWAPS) imply_fence();
    if (access->action != READS) give_signal(access);
    for (unsigned i = 0; access->action > COUNTS && i < REMEMBERED && i < latest_reads.count; i++)
        if (latest_reads.addresses[i] == access->address)
            is_peek[number_of(latest_reads.sites[i])] = true;
}

// `*lock = 0` gives a lock back, as an exchange does.
__attribute__((noinline)) static void note_plain_unlock(Piece piece, const Access *access) {
    if (!piece.page->reads || piece.page->reads[piece.first].action != SWAPS) return;
    imply_fence();
    give_signal(access);
}

// Atomics are kept with the reads, so that they never hide the plain write that came before them.
// Of two accesses that may overlap, the older is kept, since the newer is the running thread's.
bool stamp_piece(Piece piece, const Access *access) {
    Mode mode = mode_of(access->action);
    bool is_shared = access->allocation->kind == CUSIM_SHARED;
    if (mode == UPDATES || access->is_volatile) note_synchronising(access);
    Stamp stamp = {times.now, times.running, access->action, access->is_volatile,
                   number_of(access->site)};
    if (is_shared && mode == READS) remember_read(access->address, access->site);
    Stamp *own = stamps_of(piece.page, mode != WRITES);
    Stamp *first_writes = mode == UPDATES ? stamps_of(piece.page, false) : NULL;
    const Stamp *reads = piece.page->reads, *writes = piece.page->writes;
    // Each block has its own shared memory, so what earlier blocks did to it does not count.
    uint32_t since = is_shared ? block->began : 1;
    bool was_written = false;
    for (size_t i = piece.first; i < piece.end; i++) {
        Stamp read = reads && reads[i].time >= since ? reads[i] : (Stamp){0};
        Stamp write = writes && writes[i].time >= since ? writes[i] : (Stamp){0};
        was_written |= write.time != 0;
        if (write.time && conflict(write, stamp)) on_conflict(write, stamp, read, write, access);
        if (read.time && conflict(read, stamp)) on_conflict(read, stamp, read, write, access);
        if (mode == WRITES && write.time == times.now && write.thread == times.running)
            stored_again[times.running] = times.now;
        if (first_writes && !write.time) first_writes[i] = stamp;
        if (own[i].time < since || is_ordered(own[i])) own[i] = stamp;
    }
    if (block_has_listened && mode == WRITES) note_plain_unlock(piece, access);
    // Under the strictest rule, such a store is judged as if a __threadfence_block followed it.
    if (access->is_volatile && fence_rule == CUSIM_FENCES_FOR_VOLATILE_DATA && mode == WRITES &&
        !is_shared && access->bytes <= 4 && !block->fenced)
        block->block_fenced = tick();
    return was_written;
}
