#include "cooperative.h"

#include "block.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "shared_memory.h"
#include "stops.h"

typedef struct {
    Block block;
    Fiber fiber; /**< Its stack runs run_block(). Its state is that of the thread that paused. */
    Text shared_memory;
    size_t number;
    CusimSite barrier; /**< The grid-wide barrier at which it waits, or NULL. */
    bool has_ended;
} Resident;

// Launches run one at a time. The residents are kept for the next, because of their many stacks.
static Resident **residents, *running;
static size_t resident_count;
static Fiber scheduler;
static Block *ordinary_block;

static void run_resident(void) {
    run_block(running->block.launch);
    running->has_ended = true;
    switch_fiber(&running->fiber, &scheduler);
}

void yield_to_next_block(void) {
    if (!running) return;
    const Block *block = running_block();
    uint3 thread = threadIdx;
    save_shared_memory(&running->shared_memory);
    switch_fiber(&running->fiber, &scheduler);
    restore_shared_memory(&running->shared_memory);
    threadIdx = thread;
    cusim_block_has_waited = true;
    bool has_fiber = block->running != block->on_own_stack;
    check_thread_switch(block->running, has_fiber ? block->threads[block->running].fiber.stack
                                                  : block->own_stack.stack);
}

static void give_turn(Resident *resident) {
    running = resident;
    exchange_block(&resident->block);
    blockIdx = index_in(gridDim, resident->number);
    cusim_block_has_waited = false;
    check_block_begin(resident->number);
    switch_fiber(&scheduler, &resident->fiber);
    check_block_end();
}

// Call when no block can run. Returns false if all have ended.
static bool open_grid_barrier(size_t count) {
    const Resident *waiting = NULL, *ended = NULL;
    for (size_t i = count; i-- > 0;)
        *(residents[i]->has_ended ? &ended : &waiting) = residents[i];
    if (waiting && ended) {
        Report report = error_at(waiting->barrier, "barrier-divergence",
                                 "block %zu waits here for the whole grid, but block %zu has ended",
                                 waiting->number, ended->number);
        stop_kernel(&report, "Usual cause: a grid.sync() after an early return, or in a loop that "
                             "some blocks run fewer times. Guard the work, and let all wait.");
    }
    for (size_t i = 0; i < count; i++)
        residents[i]->barrier = NULL;
    check_grid_barrier_passed();
    return waiting;
}

void run_cooperatively(const CusimLaunch *launch, const size_t *numbers, size_t count) {
    ordinary_block = exchange_block(NULL);
    for (size_t i = 0; i < count; i++) {
        if (i == resident_count)
            APPEND(residents, resident_count, allocate_zeroed(1, sizeof(Resident)));
        Resident *resident = residents[i];
        resident->number = numbers[i];
        resident->barrier = NULL;
        resident->has_ended = false;
        reset_fiber(&resident->fiber, run_resident);
        resident->block.launch = launch;
        resident->block.own_stack.stack = resident->fiber.stack;
        resident->block.user = NULL;
        exchange_block(&resident->block);
        abandon_block();
    }
    for (bool has_run = true; has_run || open_grid_barrier(count);) {
        has_run = false;
        for (size_t i = 0; i < count; i++) {
            if (residents[i]->has_ended || residents[i]->barrier) continue;
            give_turn(residents[i]);
            has_run = true;
        }
    }
}

void end_cooperative_launch(void) {
    running = NULL;
    exchange_block(ordinary_block);
}

bool cusim_is_cooperative(void) {
    return running;
}

void cusim_grid_barrier(void) {
    CusimSite site = __builtin_return_address(0);
    if (!running) {
        Report report = thread_error(threadIdx, site, "barrier-divergence",
                                     "waits here for the whole grid, in an ordinary launch");
        stop_kernel(&report, "Usual cause: a launch with <<<>>>. A kernel that calls grid.sync() "
                             "must be launched with cudaLaunchCooperativeKernel.");
    }
    wait_at_barrier(site, false);
    const Block *block = running_block();
    if (block->at_barrier == 0) { // the first thread to pass waits for the other blocks
        running->barrier = site;
        yield_to_next_block();
    }
    wait_at_barrier(site, false);
}
