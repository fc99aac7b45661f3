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

typedef struct Thread {
    Fiber fiber;
    bool has_started; /**< Whether its fiber has, in this block or an earlier one. */
    uint3 index;
    CusimSite waits_at;
    CusimWarpOperation operation; /**< This and the rest are its part in a warp operation. */
    unsigned mask, source, group;
    uint64_t value, result;
} Thread;

/** Each mask has one bit per lane. A lane that is in none of them waits at the barrier. */
typedef struct {
    uint32_t ready, waiting, ended;
    uint32_t converging; /**< The waiting lanes that wait for reconvergence. See convergence.h. */
    unsigned delays;     /**< How often other lanes have run ahead of those. */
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
    Warp warps[MAX_WARPS];
    Thread threads[MAX_THREADS + 2]; /**< The last two are only prefetched. */
} Block;

/** Runs the block at blockIdx. */
void run_block(const CusimLaunch *launch);

/** The block of the running thread, which may be about to wait. */
const Block *running_block(void);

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
