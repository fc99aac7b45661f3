#include "clock.h"

#include <time.h>

#include "block.h"
#include "core/tool_events.h"

static __thread long long first_reading;
static __thread unsigned last_reader;

void forget_clock_readings(void) {
    first_reading = 0;
}

// One tick is a nanosecond of the host's time.
static long long read_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    check_progress();
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// Reading the host's clock takes longer than a thread's whole work. So in fast mode the threads of
// a block start together, as on a GPU: each one's first reading is that of the first among them.
long long cusim_clock(void) {
    if (checks_are_on || !cusim_in_kernel() || cusim_block_has_waited) return read_clock();
    bool has_read_before = first_reading != 0 && last_reader == thread_number();
    last_reader = thread_number();
    if (first_reading == 0) first_reading = read_clock();
    return has_read_before ? read_clock() : first_reading;
}
