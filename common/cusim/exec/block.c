#include "block.h"

#include <string.h>

#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "workers.h"

__thread bool cusim_block_has_waited;

static __thread Block *block;
static unsigned first_thread;

static uint32_t lane_bit(unsigned thread) {
    return 1U << thread % WARP_SIZE;
}

static Fiber *fiber_of(unsigned thread) {
    return thread == block->on_own_stack ? &block->own_stack : &block->threads[thread].fiber;
}

// The lanes of `warp` whose threads have lower numbers than `thread`.
static uint32_t lanes_below(unsigned thread, unsigned warp) {
    return thread / WARP_SIZE > warp    ? UINT32_MAX
           : thread / WARP_SIZE == warp ? lane_bit(thread) - 1
                                        : 0;
}

// The threads before the running one have ended, and those after it have yet to start.
static void leave_plain_loop(void) {
    if (cusim_block_has_waited) return;
    cusim_block_has_waited = true;
    block->size = blockDim.x * blockDim.y * blockDim.z;
    block->warp_count = (block->size + WARP_SIZE - 1) / WARP_SIZE;
    block->running = block->on_own_stack = thread_number();
    block->alive = block->size - block->running;
    block->at_barrier = block->votes = 0;
    for (unsigned warp = 0; warp < block->warp_count; warp++) {
        uint32_t ready = lanes_below(block->size, warp) & ~lanes_below(block->running, warp);
        block->warps[warp] = (Warp){.ready = ready, .ended = ~ready};
    }
    if (memcmp(&block->shape, &blockDim, sizeof blockDim) == 0) return;
    block->shape = blockDim;
    for (unsigned thread = 0; thread < block->size; thread++)
        block->threads[thread].index = index_in(blockDim, thread);
}

static _Noreturn void report_deadlock(void) {
    unsigned warp = 0;
    while (!block->warps[warp].waiting)
        warp++;
    const Thread *stuck =
        &block->threads[warp * WARP_SIZE + __builtin_ctz(block->warps[warp].waiting)];
    Report report = error_at(stuck->waits_at, "barrier-divergence",
                             "thread (%u,%u,%u) of block (%u,%u,%u) waits here for lanes of its "
                             "mask, 0x%08x, that wait elsewhere",
                             stuck->index.x, stuck->index.y, stuck->index.z, blockIdx.x, blockIdx.y,
                             blockIdx.z, stuck->mask);
    if (block->at_barrier)
        add_note(&report, block->threads[block->first_at_barrier].waits_at, "others wait here");
    add_note(&report, block->launch->site, "launched here");
    stop_with(&report,
              "Usual cause: a shuffle or a vote with a full mask inside an `if` that only some "
              "lanes enter.",
              CUSIM_EXIT_FINDING);
}

// The first ready thread from `start` on, wrapping around.
static unsigned next_ready(unsigned start) {
    unsigned warp = start / WARP_SIZE;
    uint32_t ready = block->warps[warp].ready & ~(lane_bit(start) - 1);
    for (unsigned tried = 0; !ready; tried++) {
        if (tried == block->warp_count) report_deadlock();
        if (++warp == block->warp_count) warp = 0;
        ready = block->warps[warp].ready;
    }
    return warp * WARP_SIZE + (unsigned)__builtin_ctz(ready);
}

static void run_fiber(void);

static inline void switch_to(unsigned next) {
    unsigned leaving = block->running;
    if (next == leaving) return;
    Thread *thread = &block->threads[next];
    if (next != block->on_own_stack && !thread->has_started) {
        reset_fiber(&thread->fiber, run_fiber);
        thread->has_started = true;
    }
    block->running = next;
    threadIdx = thread->index;
    if (checks_are_on) check_thread_switch(next, fiber_of(next)->stack);
    switch_fiber(fiber_of(leaving), fiber_of(next));
}

static void check_exited_threads(CusimSite site) {
    for (unsigned thread = 0; block->alive < block->size; thread++)
        if (block->warps[thread / WARP_SIZE].ended & lane_bit(thread))
            return check_exited_before_barrier(site,
                                               &(Thread){.index = index_in(blockDim, thread)});
}

static void open_barrier(void) {
    block->barrier_result = block->votes;
    block->at_barrier = block->votes = 0;
    for (unsigned warp = 0; warp < block->warp_count; warp++)
        block->warps[warp].ready = ~block->warps[warp].ended;
    if (!checks_are_on) return;
    check_barrier_passed(block->threads[block->first_at_barrier].waits_at);
    check_exited_threads(block->threads[block->first_at_barrier].waits_at);
}

// The running thread has begun to wait, or has ended, and that may be what others were waiting for.
static inline void deschedule(void) {
    unsigned warp = block->running / WARP_SIZE;
    block->warps[warp].ready &= ~lane_bit(block->running);
    if (block->warps[warp].waiting && !block->warps[warp].ready)
        complete_warp_operations(block, warp);
    if (block->alive == 0) {
        switch_to(block->on_own_stack);
    } else if (block->at_barrier == block->alive) {
        open_barrier();
        switch_to(next_ready(first_thread < block->size ? first_thread : 0));
    } else {
        // A warp runs as far as it can before the next starts, which exposes races between warps.
        switch_to(next_ready(warp * WARP_SIZE));
    }
}

// The fast path of deschedule(). A reduction tree spends most of its time switching threads.
static inline bool can_run_next_lane(void) {
    unsigned running = block->running;
    return !checks_are_on && block->warps[running / WARP_SIZE].ready & lane_bit(running) << 1 &&
           running != block->on_own_stack && block->threads[running + 1].has_started;
}

static inline void run_next_lane(void) {
    unsigned running = block->running++;
    Thread *self = &block->threads[running];
    block->warps[running / WARP_SIZE].ready &= ~lane_bit(running);
    threadIdx = self[1].index;
    expect_to_switch(&self[3].fiber);
    switch_fiber(&self->fiber, &self[1].fiber);
}

static inline void end_thread(void) {
    block->warps[block->running / WARP_SIZE].ended |= lane_bit(block->running);
    block->alive--;
    if (can_run_next_lane())
        run_next_lane();
    else
        deschedule();
}

// A fiber waits inside end_thread() until the next block needs it.
static void run_fiber(void) {
    for (;;) {
        block->launch->run(block->launch->arguments);
        end_thread();
    }
}

// In fast mode one call runs a whole row, and leaves threadIdx.x at the last thread that it ran.
static void run_plain_loop(const CusimLaunch *launch) {
    for (unsigned z = 0; z < blockDim.z; z++)
        for (unsigned y = 0; y < blockDim.y; y++)
            for (unsigned x = 0; x < blockDim.x; x = threadIdx.x + 1) {
                threadIdx = (uint3){x, y, z};
                if (checks_are_on) check_thread_switch(thread_number(), NULL);
                launch->run(launch->arguments);
                if (cusim_block_has_waited) return;
            }
}

// The program's own threads launch one at a time, and may be many. They share one set of fibers.
static void take_block(void) {
    static Block *shared;
    if (!is_worker) block = shared;
    if (!block) block = allocate_zeroed(1, sizeof *block);
    if (!is_worker) shared = block;
    if (block->user != &block) abandon_block(); // idle fibers hold another host thread's TLS
    block->user = &block;
}

void cusim_run_warp_first(unsigned warp) {
    first_thread = checks_are_on ? warp * WARP_SIZE : 0;
}

// Thread 0 yields before it has started.
static void start_other_warp_first(void) {
    threadIdx = (uint3){0, 0, 0};
    leave_plain_loop();
    if (first_thread < block->size) switch_to(first_thread);
}

void run_block(const CusimLaunch *launch) {
    if (!block || block->user != &block) take_block();
    block->launch = launch;
    if (first_thread) start_other_warp_first();
    run_plain_loop(launch);
    if (cusim_block_has_waited) end_thread();
    cusim_block_has_waited = false;
}

void abandon_block(void) {
    cusim_block_has_waited = false;
    for (unsigned thread = 0; block && thread < MAX_THREADS; thread++)
        block->threads[thread].has_started = false;
}

static inline Thread *begin_waiting(CusimSite site) {
    if (!cusim_block_has_waited && !cusim_in_kernel())
        stop_unsupported(site, "host code calls a function that only a kernel may call");
    if (!cusim_block_has_waited) leave_plain_loop();
    Thread *self = &block->threads[block->running];
    self->waits_at = site;
    return self;
}

const Block *running_block(void) {
    leave_plain_loop();
    return block;
}

__attribute__((noinline)) static void wait_at_barrier(CusimSite site, bool vote) {
    const Thread *self = begin_waiting(site);
    if (block->at_barrier++ == 0) block->first_at_barrier = block->running;
    const Thread *first = &block->threads[block->first_at_barrier];
    if (checks_are_on && site != first->waits_at) check_barrier(self, first);
    block->votes += vote;
    deschedule();
}

unsigned cusim_barrier(bool vote) {
    wait_at_barrier(__builtin_return_address(0), vote);
    return block->barrier_result;
}

void cusim_plain_barrier(void) {
    if (!cusim_block_has_waited || !block->at_barrier || !can_run_next_lane())
        return wait_at_barrier(__builtin_return_address(0), false);
    block->at_barrier++;
    run_next_lane();
}

uint64_t cusim_warp(CusimWarpOperation operation, unsigned mask, uint64_t value, unsigned source) {
    Thread *self = begin_waiting(__builtin_return_address(0));
    if (operation != CUSIM_ACTIVE_LANES && !(mask & lane_bit(block->running)))
        check_lane_not_in_mask(self->waits_at, mask);
    self->operation = operation;
    self->mask = mask | lane_bit(block->running);
    self->value = value;
    self->source = source;
    block->warps[block->running / WARP_SIZE].waiting |= lane_bit(block->running);
    if (operation == CUSIM_ACTIVE_LANES)
        block->warps[block->running / WARP_SIZE].converging |= lane_bit(block->running);
    deschedule();
    if (operation == CUSIM_MEET) check_thread_syncs();
    if (operation == CUSIM_SHUFFLE && !(self->group >> source & 1))
        check_absent_source(self, mask >> source & 1);
    return self->result;
}

bool resume_converging_lanes(void) {
    unsigned warp = thread_number() / WARP_SIZE;
    uint32_t lanes = cusim_block_has_waited ? block->warps[warp].converging : 0;
    if (!lanes) return false;
    release_converging_lanes(block, warp);
    switch_to(warp * WARP_SIZE + (unsigned)__builtin_ctz(lanes));
    return true;
}

void yield_to_next_warp(void) {
    if (!cusim_in_kernel()) return;
    leave_plain_loop();
    switch_to(next_ready((block->running / WARP_SIZE + 1) % block->warp_count * WARP_SIZE));
}

void cusim_yield(void) {
    if (!cusim_in_kernel()) return;
    leave_plain_loop();
    complete_warp_operations(block, block->running / WARP_SIZE);
    unsigned next = block->running + 1;
    switch_to(next_ready(next < block->size ? next : 0));
}
