#include "convergence.h"

#include "block.h"
#include "core/support.h"

enum {
    MAX_SCOPES = 16,
    SPINNING_READS = 128, // after this many reads of one address, a lane is in a spin loop
    WAITS_PER_TURN = 4096
};

/** A kernel or a loop that a thread is in. */
typedef struct {
    const Frame *frame;
    uintptr_t site, iteration;
} Scope;

typedef struct {
    Scope scopes[MAX_SCOPES];
    unsigned depth;
    uintptr_t last_read; /**< The address and the site of its latest volatile read, combined. */
    unsigned repeated_reads;
} Lane;

static Lane *running_lane(void) {
    static __thread Lane *lanes;
    if (!lanes) lanes = allocate_zeroed(MAX_THREADS, sizeof *lanes);
    return &lanes[thread_number()];
}

void cusim_enter_scope(void) {
    if (!cusim_in_kernel()) return;
    Frame call = CALL_FRAME;
    Lane *lane = running_lane();
    if (lane->depth < MAX_SCOPES)
        lane->scopes[lane->depth] = (Scope){call.outer, (uintptr_t)call.site, 0};
    if (lane->depth++ == 0) lane->last_read = 0;
}

void cusim_begin_iteration(void) {
    Lane *lane = cusim_in_kernel() ? running_lane() : NULL;
    if (lane && lane->depth <= MAX_SCOPES) lane->scopes[lane->depth - 1].iteration++;
}

void cusim_leave_scope(void) {
    if (cusim_in_kernel()) running_lane()->depth--;
}

static void add_step(Position *position, uintptr_t step) {
    if (position->count < MAX_STEPS) position->steps[position->count++] = step;
}

// Walks the stack outwards, as far as the kernel, which is the outermost scope.
static void find_position(Position *position, Frame call) {
    const Lane *lane = running_lane();
    size_t left = smaller(lane->depth, MAX_SCOPES);
    position->count = 0;
    for (const void *inner = position;; inner = call.outer, call = *call.outer) {
        add_step(position, (uintptr_t)call.site);
        for (; left > 0 && lane->scopes[left - 1].frame == call.outer; left--) {
            add_step(position, lane->scopes[left - 1].iteration);
            add_step(position, lane->scopes[left - 1].site);
        }
        // A function from another file may have been compiled without a frame pointer.
        if (left == 0 || (const void *)call.outer <= inner || call.outer > lane->scopes[0].frame)
            return;
    }
}

unsigned converge(Frame call) {
    // A warp that spins in lockstep always has a lane ready, and would starve the other warps.
    static __thread unsigned waits;
    if (++waits % WAITS_PER_TURN == 0) yield_to_next_warp();
    Position position;
    find_position(&position, call);
    return (unsigned)cusim_warp(CUSIM_ACTIVE_LANES, 0, (uintptr_t)&position, 0);
}

unsigned cusim_active_lanes(void) {
    return converge(CALL_FRAME);
}

void converge_at_access(const void *address, bool is_write, Frame call) {
    Lane *lane = running_lane();
    uintptr_t read = is_write ? 0 : (uintptr_t)address ^ (uintptr_t)call.site;
    lane->repeated_reads = read && read == lane->last_read ? lane->repeated_reads + 1 : 0;
    lane->last_read = read;
    if (lane->repeated_reads < SPINNING_READS) converge(call);
}
