/*
 * Every few thousand accesses, a short sequence of them is sampled. If the thread only rereads the
 * same few values, it yields to the other threads. It may be waiting, or it may be in a long loop.
 * It is certainly waiting if its local variables have not changed since the previous sample.
 */
#include "spin_loops.h"

#include <string.h>

#include "core/progress.h"
#include "exec/polling.h"

enum {
    PERIOD = 2520, // divisible by 1 to 10, so that each sample of a short loop starts alike
    SAMPLE_LENGTH = 16,
    MOST_ADDRESSES = 4,
    SAMPLES_PER_TURN = 400,
    STUCK_LIMIT = 12000, // consecutive samples of threads that are certainly waiting
    POLL_LIMIT = 200000  // consecutive samples of threads that poll an atomic or a volatile
};

typedef struct {
    const char *address;
    uint32_t value;
} Reading;

int accesses_until_sample;

static Reading seen[MOST_ADDRESSES];
static unsigned seen_count, samples_this_turn, turns, stuck_samples, polling_samples;
static uint64_t last_state[MAX_THREADS];
static bool polls;

void check_progress(void) {
    if (cusim_in_kernel()) stuck_samples = polling_samples = 0;
}

void begin_turn(void) {
    if (++turns % 4096 == 0) show_progress();
    accesses_until_sample = PERIOD - SAMPLE_LENGTH;
    seen_count = samples_this_turn = 0;
    polls = false;
}

static bool shows_nothing_new(const Access *access) {
    if (access->action == WRITES) return false;
    polls |= access->is_volatile || access->action != READS;
    Reading reading = {access->address, (unsigned char)*access->address};
    if (access->bytes >= sizeof reading.value)
        memcpy(&reading.value, access->address, sizeof reading.value);
    for (unsigned i = 0; i < seen_count; i++)
        if (seen[i].address == reading.address) return seen[i].value == reading.value;
    if (seen_count == MOST_ADDRESSES) return false;
    seen[seen_count++] = reading;
    return true;
}

// Without optimisation, all of a thread's variables are on its stack.
static uint64_t state_of_thread(const Access *access) {
    uint64_t state = 0;
    for (const char *at = access->frame; at < stack_top && at < access->frame + 4096; at++)
        state = (state ^ (unsigned char)*at) * 0x100000001b3 + 1;
    for (unsigned i = 0; i < seen_count; i++)
        state += seen[i].value;
    return state;
}

static _Noreturn void report_endless(const Access *access) {
    report_unchecked_launch();
    report_deferred_read(false);
    stop_endless_wait(access->site);
}

static void count_idle_sample(const Access *access) {
    uint64_t state = state_of_thread(access), *last = &last_state[thread_number()];
    stuck_samples = state == *last ? stuck_samples + 1 : 0;
    polling_samples = polls ? polling_samples + 1 : 0;
    *last = state;
    if (stuck_samples == STUCK_LIMIT || polling_samples == POLL_LIMIT) report_endless(access);
    for (unsigned i = 0; polls && i < seen_count; i++)
        races_note_poll(seen[i].address);
}

void sample_access(const Access *access) {
    bool is_idle = shows_nothing_new(access);
    if (is_idle && accesses_until_sample > -SAMPLE_LENGTH) return;
    report_deferred_race(); // the race may be the reason for the long loop
    if (is_idle)
        count_idle_sample(access);
    else
        check_progress();
    unsigned earlier_samples = samples_this_turn;
    begin_turn();
    if (is_idle || earlier_samples == SAMPLES_PER_TURN)
        cusim_yield();
    else
        samples_this_turn = earlier_samples + 1;
}
