#include "polling.h"

#include <string.h>
#include <time.h>

#include "block.h"
#include "cooperative.h"
#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"

enum {
    SPINNING_POLLS = 128,  // after this many polls of one address, a thread is in a spin loop
    POLLS_PER_TURN = 4093, // a prime, so that turns end at each of a loop's polls in rotation
    MAX_IDLE_TURNS = 2 * MAX_THREADS,
    TIMEOUT_SECONDS = 5
};

_Atomic unsigned busy_cores;
static _Atomic unsigned waiting_cores;

// Each core watches one of the addresses that its block polls, for as long as the value stays.
static __thread struct {
    const void *address;
    uint64_t value;
    unsigned idle_turns; /**< Since the block last polled it. */
    bool is_waiting;     /**< Whether `value` is set, and the core counts in waiting_cores. */
    double since_seconds;
} watch;

static __thread struct {
    const void *latest[2]; /**< Two, since a loop's own poll alternates with that of its flag. */
    unsigned thread, repeats, count;
    bool names_address; /**< Whether any poll of this turn had an address. */
} polls;

static void stop_watching(void) {
    if (watch.is_waiting) waiting_cores--;
    memset(&watch, 0, sizeof watch);
}

void reset_polling(void) {
    if (polls.count == 0) return;
    stop_watching();
    memset(&polls, 0, sizeof polls);
}

void stop_endless_wait(CusimSite site) {
    Report report =
        error_at(site, "endless-loop",
                 "thread (%u,%u,%u) of block (%u,%u,%u) waits here for a value that no "
                 "running thread changes",
                 threadIdx.x, threadIdx.y, threadIdx.z, blockIdx.x, blockIdx.y, blockIdx.z);
    add_note(&report, running_block()->launch->site, "launched here");
    stop_with(&report,
              "Usual cause: waiting for the host, a later launch or a later block. CUDA does not "
              "promise to run them at the same time, and the simulator does not. End the kernel "
              "here and do the rest in a second launch, or set the flag before the launch. Blocks "
              "may wait for each other in a launch by cudaLaunchCooperativeKernel.",
              CUSIM_EXIT_UNSUPPORTED);
}

// CPU time, so that neither a breakpoint nor a busy machine counts.
static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// The timeout runs only while every core waits, since a core that works may yet change the value.
static void check_watched_value(size_t bytes, CusimSite site) {
    uint64_t value = 0;
    memcpy(&value, watch.address, smaller(bytes, sizeof value));
    if (watch.is_waiting && value != watch.value) return stop_watching();
    if (!watch.is_waiting) waiting_cores++;
    if (!watch.is_waiting || waiting_cores < busy_cores) watch.since_seconds = cpu_seconds();
    if (cpu_seconds() - watch.since_seconds > TIMEOUT_SECONDS) stop_endless_wait(site);
    watch.is_waiting = true;
    watch.value = value;
    watch.idle_turns = 0;
}

static void end_turn(const void *address, size_t bytes) {
    if (watch.idle_turns > MAX_IDLE_TURNS) stop_watching();
    if (!watch.address && (bytes > 0 || !polls.names_address)) watch.address = address;
    watch.idle_turns++;
    polls.names_address = false;
}

void poll_at(const void *address, size_t bytes, CusimSite site) {
    if (bytes == 0) address = site;
    if (address == watch.address && watch.idle_turns > 0) check_watched_value(bytes, site);
    polls.names_address |= bytes > 0;
    bool is_turn_over = ++polls.count % POLLS_PER_TURN == 0;
    if (is_turn_over) end_turn(address, bytes);
    if (is_turn_over) yield_to_next_block();

    bool is_new = address != polls.latest[0] && address != polls.latest[1];
    if (is_new || thread_number() != polls.thread) polls.repeats = 0;
    polls.latest[polls.count % 2] = address;
    polls.thread = thread_number();
    bool is_spinning = ++polls.repeats % SPINNING_POLLS == 0;
    if (is_spinning && resume_converging_lanes()) return;
    if ((is_spinning || is_turn_over) && !checks_are_on) cusim_yield(); // the checker yields itself
}

void cusim_poll(const void *address, size_t bytes) {
    if (cusim_in_kernel()) poll_at(address, bytes, __builtin_return_address(0));
}
