/*
 * Running the threads of one block on one host thread.
 *
 * They run one after the other, as a plain loop, until one has to wait at a barrier or for its
 * warp. From then on each has a fiber, and runs until it waits again or ends.
 */
#ifndef CUSIM_BLOCK_H
#define CUSIM_BLOCK_H

#include "cusim/abi.h"
#include "fiber.h"

enum { WARP_SIZE = 32, MAX_THREADS = 1024, MAX_WARPS = MAX_THREADS / WARP_SIZE };

/** Runs the statement that follows for each lane whose bit is set. */
#define FOR_EACH_LANE(lane, lanes)                                                                 \
    for (uint32_t rest = (lanes), lane; rest && ((lane) = (uint32_t)__builtin_ctz(rest), true);    \
         rest &= rest - 1)

/** Why a thread is suspended, in the words of the report if nothing wakes it. */
typedef struct {
    const char *awaited, *advice;
} Suspension;

/** The threads of a warp or a warpgroup that have come to an instruction for all of them. */
typedef struct {
    const void *instruction;
    unsigned count, first;
} Gathering;

typedef struct Thread {
    Fiber fiber;
    bool has_started; /**< Whether its fiber has, in this block or an earlier one. */
    uint3 index;
    CusimSite waits_at;
    const Suspension *suspension;
    CusimWarpOperation operation; /**< This and the rest are its part in a warp operation. */
    unsigned mask, source, group;
    uint64_t value; /**< The result comes back in `fiber`. */
} Thread;

/** Each mask has one bit per lane. A lane that is in none of them waits at the barrier. */
typedef struct {
    uint32_t ready, waiting, suspended, ended;
    uint32_t polling;    /**< The lanes that have found an mbarrier incomplete since one changed. */
    uint32_t converging; /**< The waiting lanes that wait for reconvergence. See convergence.h. */
    unsigned delays;     /**< How often other lanes have run ahead of those. */
    Gathering gatherings[2]; /**< Of this warp, and of the warpgroup that starts with it. */
} Warp;

enum { MAX_STEPS = 96 };

/** Where a lane is in its kernel: call sites, and the site and iteration of each loop. */
typedef struct {
    size_t count;
    uintptr_t steps[MAX_STEPS];
} Position;

typedef struct {
    const CusimLaunch *launch;
    const void *user; /**< Identifies the host thread on which its fibers last ran. */
    dim3 shape;       /**< The block shape for which `index` of each thread is set. */
    unsigned size, warp_count;
    unsigned running;      /**< The thread that is running. */
    unsigned on_own_stack; /**< The first to wait, which keeps the host thread's stack. */
    Fiber own_stack;
    unsigned alive, at_barrier, votes, barrier_result;
    unsigned first_at_barrier;
    uint64_t serial;            /**< Counts the blocks that have left the plain loop. */
    struct PtxState *ptx_state; /**< What instructions keep between calls. */
    void *parts[MAX_THREADS];   /**< What each thread has brought to a gathering. */
    Warp warps[MAX_WARPS];
    Thread threads[MAX_THREADS + 2]; /**< The last two are only prefetched. */
} Block;

/** Runs the block at blockIdx. */
void run_block(const CusimLaunch *launch);

/** The one that this host thread runs. */
extern __thread Block *own_block;
void leave_plain_loop(void);

/** The block of the running thread, which may be about to wait. */
static inline Block *running_block(void) {
    if (!cusim_block_has_waited) leave_plain_loop();
    return own_block;
}

/** Makes `next` the running block of this host thread, and returns the previous one. */
Block *exchange_block(Block *next);

/** Call after running_block(). Stops the running thread at `site` until wake_lanes(), and runs the
 * others. */
void suspend_thread(CusimSite site, const Suspension *why);

static inline void wake_lanes(Warp *warp, uint32_t lanes) {
    warp->ready |= warp->suspended & lanes;
    warp->suspended &= ~lanes;
}

/** __syncthreads() and cusim_warp(), for a program that is at `site`. */
void wait_at_barrier(CusimSite site, bool vote);
uint64_t warp_operation(CusimSite site, CusimWarpOperation operation, unsigned mask, uint64_t value,
                        unsigned source);

/** Runs a ready thread that is not `polling`, from this warp if it has one. False if none is. */
bool yield_to_working_thread(void);

/** Forgets the threads of a block that a fault has cut short. */
void abandon_block(void);

/** The running thread's number in its block, x first. */
static inline unsigned thread_number(void) {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

/** The x, y and z of the thread or block with that number. */
static inline uint3 index_in(dim3 shape, size_t number) {
    return (uint3){(unsigned)(number % shape.x), (unsigned)(number / shape.x % shape.y),
                   (unsigned)(number / shape.x / shape.y)};
}

/** Completes each warp operation that all of its lanes have reached. */
void complete_warp_operations(Block *block, unsigned warp);

/** Makes all the warp's converging lanes ready, without waiting for any that are behind them. */
void release_converging_lanes(Block *block, unsigned warp);

/** Does that for the running thread's warp, and runs them. Returns false if it has none. */
bool resume_converging_lanes(void);

void yield_to_next_warp(void);

#endif
