/* Measures how evenly a launch distributes its work over threads and blocks, for the grader. */
#include "core/support.h"
#include "tools/hooks/listeners.h"

enum { FEW_THREADS = 8, MOST_OUTPUTS = 32 };

static CusimSpread spread;
static size_t by_thread[MAX_THREADS], in_turn;
static unsigned running, block_size, next_lane;
// Entry k sums the accesses of all the threads that made between 2^k and 2^(k+1) accesses.
static size_t by_magnitude[64];
static const Allocation *outputs[MOST_OUTPUTS];
static const char *last_store;

static void begin_launch(const Work *work, const CusimLaunch *launch) {
    (void)work;
    spread = (CusimSpread){0};
    block_size = launch->block.x * launch->block.y * launch->block.z;
    for (int k = 0; k < 64; k++)
        by_magnitude[k] = 0;
    for (int k = 0; k < MOST_OUTPUTS; k++)
        outputs[k] = NULL;
}

static void end_turn(void) {
    by_thread[running] += in_turn;
    spread.longest_turn = larger(spread.longest_turn, in_turn);
    in_turn = 0;
}

static void run_thread(unsigned thread) {
    end_turn();
    running = thread;
}

static void count_store(const Access *access) {
    if (access->address == last_store) return;
    last_store = access->address;
    spread.stored_bytes += access->bytes;
    for (int k = 0; k < MOST_OUTPUTS && outputs[k] != access->allocation; k++) {
        if (outputs[k]) continue;
        outputs[k] = access->allocation;
        spread.output_bytes += access->allocation->bytes;
        break;
    }
}

static void count_access(const Access *access) {
    if (!access->allocation || access->allocation->kind == CUSIM_SHARED) return;
    // One thread makes the accesses of a fragment or of TMA, on behalf of its whole warp.
    if (access->origin == FRAGMENT || access->origin == ASYNC_UNIT)
        by_thread[(running / WARP_SIZE * WARP_SIZE + next_lane++ % WARP_SIZE) % block_size]++;
    else
        in_turn++;
    spread.bytes += access->bytes;
    spread.largest_array_bytes = larger(spread.largest_array_bytes, access->allocation->bytes);
    if (access->action == WRITES) count_store(access);
}

static void open_barrier(CusimSite site) {
    (void)site;
    spread.barriers++;
}

static void end_block(void) {
    end_turn();
    size_t all = 0, most = 0, workers = 0;
    for (unsigned thread = 0; thread < block_size; thread++) {
        size_t own = by_thread[thread];
        if (own == 0) continue;
        by_thread[thread] = 0;
        by_magnitude[63 - __builtin_clzll(own)] += own;
        all += own;
        most = larger(most, own);
        workers++;
    }
    spread.blocks++;
    spread.accesses += all;
    spread.by_busiest_block = larger(spread.by_busiest_block, all);
    if (workers < FEW_THREADS || 3 * most > 2 * all) spread.by_thin_blocks += all;
}

static void end_launch(void) {
    for (int k = 0; k < 64; k++)
        if ((size_t)1 << k > spread.accesses / 16) spread.by_busy_threads += by_magnitude[k];
}

void cusim_watch_spread(void) {
    listeners[SPREAD] = (Listener){.launch_begins = begin_launch,
                                   .thread_runs = run_thread,
                                   .access = count_access,
                                   .barrier_opens = open_barrier,
                                   .block_ends = end_block,
                                   .launch_ends = end_launch};
}

CusimSpread cusim_last_spread(void) {
    return spread;
}
