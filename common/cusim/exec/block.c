#include "block.h"

#include <string.h>

#include "core/support.h"
#include "core/tool_events.h"
#include "stops.h"
#include "workers.h"

__thread bool cusim_block_has_waited;

__thread Block *own_block;
static unsigned first_thread;

static uint32_t lane_bit(unsigned thread) {
    return 1U << thread % WARP_SIZE;
}

static Fiber *fiber_of(unsigned thread) {
    return thread == own_block->on_own_stack ? &own_block->own_stack
                                             : &own_block->threads[thread].fiber;
}

// The lanes of `warp` whose threads have lower numbers than `thread`.
static uint32_t lanes_below(unsigned thread, unsigned warp) {
    return thread / WARP_SIZE > warp    ? UINT32_MAX
           : thread / WARP_SIZE == warp ? lane_bit(thread) - 1
                                        : 0;
}

// The threads before the running one have ended, and those after it have yet to start.
void leave_plain_loop(void) {
    if (cusim_block_has_waited) return;
    cusim_block_has_waited = true;
    own_block->size = blockDim.x * blockDim.y * blockDim.z;
    own_block->warp_count = (own_block->size + WARP_SIZE - 1) / WARP_SIZE;
    own_block->running = own_block->on_own_stack = thread_number();
    own_block->alive = own_block->size - own_block->running;
    own_block->at_barrier = own_block->votes = 0;
    own_block->serial++;
    for (unsigned warp = 0; warp < own_block->warp_count; warp++) {
        uint32_t ready =
            lanes_below(own_block->size, warp) & ~lanes_below(own_block->running, warp);
        own_block->warps[warp] = (Warp){.ready = ready, .ended = ~ready};
    }
    if (memcmp(&own_block->shape, &blockDim, sizeof blockDim) == 0) return;
    own_block->shape = blockDim;
    for (unsigned thread = 0; thread < own_block->size; thread++)
        own_block->threads[thread].index = index_in(blockDim, thread);
}

// The first ready thread from `start` on, wrapping around.
static unsigned next_ready(unsigned start) {
    unsigned warp = start / WARP_SIZE;
    uint32_t ready = own_block->warps[warp].ready & ~(lane_bit(start) - 1);
    for (unsigned tried = 0; !ready; tried++) {
        if (tried == own_block->warp_count) report_deadlock(own_block);
        if (++warp == own_block->warp_count) warp = 0;
        ready = own_block->warps[warp].ready;
    }
    return warp * WARP_SIZE + (unsigned)__builtin_ctz(ready);
}

static void run_fiber(void);

static inline void switch_to(unsigned next) {
    unsigned leaving = own_block->running;
    if (next == leaving) return;
    Thread *thread = &own_block->threads[next];
    if (next != own_block->on_own_stack && !thread->has_started) {
        reset_fiber(&thread->fiber, run_fiber);
        thread->has_started = true;
    }
    own_block->running = next;
    threadIdx = thread->index;
    if (checks_are_on) check_thread_switch(next, fiber_of(next)->stack);
    switch_fiber(fiber_of(leaving), fiber_of(next));
}

static void check_exited_threads(CusimSite site) {
    for (unsigned thread = 0; own_block->alive < own_block->size; thread++)
        if (own_block->warps[thread / WARP_SIZE].ended & lane_bit(thread))
            return check_exited_before_barrier(site,
                                               &(Thread){.index = index_in(blockDim, thread)});
}

static void open_barrier(void) {
    own_block->barrier_result = own_block->votes;
    own_block->at_barrier = own_block->votes = 0;
    for (unsigned warp = 0; warp < own_block->warp_count; warp++)
        own_block->warps[warp].ready = ~own_block->warps[warp].ended;
    if (!checks_are_on) return;
    check_barrier_passed(own_block->threads[own_block->first_at_barrier].waits_at);
    check_exited_threads(own_block->threads[own_block->first_at_barrier].waits_at);
}

// The running thread has begun to wait, or has ended, and that may be what others were waiting for.
static inline void deschedule(void) {
    unsigned warp = own_block->running / WARP_SIZE;
    own_block->warps[warp].ready &= ~lane_bit(own_block->running);
    if (own_block->warps[warp].waiting && !own_block->warps[warp].ready)
        complete_warp_operations(own_block, warp);
    if (own_block->alive == 0) {
        switch_to(own_block->on_own_stack);
    } else if (own_block->at_barrier == own_block->alive) {
        open_barrier();
        switch_to(next_ready(first_thread < own_block->size ? first_thread : 0));
    } else {
        // A warp runs as far as it can before the next starts, which exposes races between warps.
        switch_to(next_ready(warp * WARP_SIZE));
    }
}

// The fast path of deschedule(). A reduction tree spends most of its time switching threads.
static inline bool can_run_next_lane(void) {
    unsigned running = own_block->running;
    return !checks_are_on && own_block->warps[running / WARP_SIZE].ready & lane_bit(running) << 1 &&
           running != own_block->on_own_stack && own_block->threads[running + 1].has_started;
}

static inline uint64_t run_next_lane(uint64_t (*switch_by)(Fiber *from, Fiber *to)) {
    unsigned running = own_block->running++;
    Thread *self = &own_block->threads[running];
    own_block->warps[running / WARP_SIZE].ready &= ~lane_bit(running);
    threadIdx = self[1].index;
    expect_to_switch(&self[3].fiber);
    return switch_by(&self->fiber, &self[1].fiber);
}

static inline void end_thread(void) {
    own_block->warps[own_block->running / WARP_SIZE].ended |= lane_bit(own_block->running);
    own_block->alive--;
    if (can_run_next_lane())
        run_next_lane(switch_fiber);
    else
        deschedule();
}

// A fiber waits inside end_thread() until the next block needs it.
static void run_fiber(void) {
    for (;;) {
        own_block->launch->run(own_block->launch->arguments);
        end_thread();
    }
}

// In fast mode one call runs a whole row, and leaves threadIdx.x at the last thread that it ran.
static void run_plain_loop(const CusimLaunch *launch) {
    for (unsigned z = 0; z < blockDim.z; z++)
        for (unsigned y = 0; y < blockDim.y; y++)
            for (unsigned x = 0; x < blockDim.x; x = threadIdx.x + 1) {
                threadIdx = (uint3){x, y, z};
                if (checks_are_on) check_thread_switch(thread_number(), own_block->own_stack.stack);
                launch->run(launch->arguments);
                if (cusim_block_has_waited) return;
            }
}

// The program's own threads launch one at a time, and may be many. They share one set of fibers.
static void take_block(void) {
    static Block *shared;
    if (!is_worker) own_block = shared;
    if (!own_block) own_block = allocate_zeroed(1, sizeof *own_block);
    if (!is_worker) shared = own_block;
    if (own_block->user != &own_block)
        abandon_block(); // idle fibers hold another host thread's TLS
    own_block->user = &own_block;
}

void cusim_run_warp_first(unsigned warp) {
    first_thread = checks_are_on ? warp * WARP_SIZE : 0;
}

// Thread 0 yields before it has started.
static void start_other_warp_first(void) {
    threadIdx = (uint3){0, 0, 0};
    leave_plain_loop();
    if (first_thread < own_block->size) switch_to(first_thread);
}

void run_block(const CusimLaunch *launch) {
    if (!own_block || own_block->user != &own_block) take_block();
    own_block->launch = launch;
    if (first_thread) start_other_warp_first();
    run_plain_loop(launch);
    if (cusim_block_has_waited) end_thread();
    cusim_block_has_waited = false;
}

void abandon_block(void) {
    cusim_block_has_waited = false;
    for (unsigned thread = 0; own_block && thread < MAX_THREADS; thread++)
        own_block->threads[thread].has_started = false;
}

static inline Thread *begin_waiting(CusimSite site) {
    if (!cusim_block_has_waited && !cusim_in_kernel())
        stop_unsupported(site, "host code calls a function that only a kernel may call");
    if (!cusim_block_has_waited) leave_plain_loop();
    Thread *self = &own_block->threads[own_block->running];
    self->waits_at = site;
    return self;
}

Block *exchange_block(Block *next) {
    Block *previous = own_block;
    own_block = next;
    if (next && !next->user) next->user = &own_block;
    return previous;
}

void suspend_thread(CusimSite site, const Suspension *why) {
    own_block->threads[own_block->running].waits_at = site;
    own_block->threads[own_block->running].suspension = why;
    own_block->warps[own_block->running / WARP_SIZE].suspended |= lane_bit(own_block->running);
    if (can_run_next_lane())
        run_next_lane(switch_to_like_fiber);
    else
        deschedule();
}

__attribute__((noinline)) void wait_at_barrier(CusimSite site, bool vote) {
    const Thread *self = begin_waiting(site);
    if (own_block->at_barrier++ == 0) own_block->first_at_barrier = own_block->running;
    const Thread *first = &own_block->threads[own_block->first_at_barrier];
    if (checks_are_on && site != first->waits_at) check_barrier(self, first);
    own_block->votes += vote;
    deschedule();
}

unsigned cusim_barrier(bool vote) {
    wait_at_barrier(__builtin_return_address(0), vote);
    return own_block->barrier_result;
}

void cusim_plain_barrier(void) {
    if (!cusim_block_has_waited || !own_block->at_barrier || !can_run_next_lane())
        return wait_at_barrier(__builtin_return_address(0), false);
    own_block->at_barrier++;
    run_next_lane(switch_fiber);
}

static inline void join_operation(Thread *self, CusimWarpOperation operation, unsigned mask,
                                  uint64_t value, unsigned source) {
    self->operation = operation;
    self->mask = mask | lane_bit(own_block->running);
    self->value = value;
    self->source = source;
    own_block->warps[own_block->running / WARP_SIZE].waiting |= lane_bit(own_block->running);
}

__attribute__((noinline)) uint64_t warp_operation(CusimSite site, CusimWarpOperation operation,
                                                  unsigned mask, uint64_t value, unsigned source) {
    Thread *self = begin_waiting(site);
    if (operation != CUSIM_ACTIVE_LANES && !(mask & lane_bit(own_block->running)))
        check_lane_not_in_mask(self->waits_at, mask);
    join_operation(self, operation, mask, value, source);
    if (operation == CUSIM_ACTIVE_LANES)
        own_block->warps[own_block->running / WARP_SIZE].converging |= lane_bit(own_block->running);
    deschedule();
    if (operation == CUSIM_MEET) check_thread_syncs();
    if (operation == CUSIM_SHUFFLE && !(self->group >> source & 1))
        check_absent_source(self, mask >> source & 1);
    return self->fiber.result;
}

// Both paths end in a tail call, so the next lane goes straight back into the kernel.
uint64_t cusim_warp(CusimWarpOperation operation, unsigned mask, uint64_t value, unsigned source) {
    if (operation != CUSIM_SHUFFLE || !cusim_block_has_waited || !can_run_next_lane())
        return warp_operation(__builtin_return_address(0), operation, mask, value, source);
    Thread *self = &own_block->threads[own_block->running];
    self->waits_at = __builtin_return_address(0);
    join_operation(self, operation, mask, value, source);
    return run_next_lane(switch_fiber);
}

bool yield_to_working_thread(void) {
    unsigned own = own_block->running / WARP_SIZE;
    complete_warp_operations(own_block, own);
    for (unsigned i = 0; i < own_block->warp_count; i++) {
        unsigned warp = (own + i) % own_block->warp_count;
        uint32_t lanes = own_block->warps[warp].ready & ~own_block->warps[warp].polling;
        if (!lanes) continue;
        switch_to(warp * WARP_SIZE + (unsigned)__builtin_ctz(lanes));
        return true;
    }
    return false;
}

bool resume_converging_lanes(void) {
    unsigned warp = thread_number() / WARP_SIZE;
    uint32_t lanes = cusim_block_has_waited ? own_block->warps[warp].converging : 0;
    if (!lanes) return false;
    release_converging_lanes(own_block, warp);
    switch_to(warp * WARP_SIZE + (unsigned)__builtin_ctz(lanes));
    return true;
}

void yield_to_next_warp(void) {
    if (!cusim_in_kernel()) return;
    leave_plain_loop();
    switch_to(next_ready((own_block->running / WARP_SIZE + 1) % own_block->warp_count * WARP_SIZE));
}

void cusim_yield(void) {
    if (!cusim_in_kernel()) return;
    leave_plain_loop();
    complete_warp_operations(own_block, own_block->running / WARP_SIZE);
    unsigned next = own_block->running + 1;
    switch_to(next_ready(next < own_block->size ? next : 0));
}
