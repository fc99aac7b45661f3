/* What the running block's instructions keep between calls. It starts afresh with each block. */
#ifndef CUSIM_PTX_STATE_H
#define CUSIM_PTX_STATE_H

#include "async.h"
#include "exec/gather.h"

enum { NAMED_BARRIERS = 16 };

typedef struct {
    unsigned arrived_warps;
    uint32_t waiting[MAX_WARPS]; /**< One bit per lane. */
} NamedBarrier;

/** An mbarrier. Its eight bytes of shared memory only identify it. */
typedef struct {
    const void *address;
    uint64_t phase;        /**< The number of phases that are complete. */
    int expected, missing; /**< Arrivals: in each phase, and still to come in this one. */
    int deferred;          /**< Those of the missing that wait for copies. */
    int64_t expected_bytes, landed_bytes; /**< In this phase. */
    CusimSite made_at, expected_at, arrived_at, waited_at;
    struct {
        CusimSite site;
        unsigned thread;
    } first_pass; /**< The first wait to pass since the latest phase completed. */
    Queue loads;
} Mbarrier;

typedef struct {
    Queue copies, stores, accumulators;
} ThreadQueues;

typedef struct PtxState {
    uint64_t serial; /**< That of the block to which it belongs. */
    NamedBarrier named_barriers[NAMED_BARRIERS];
    Mbarrier **mbarriers;
    size_t mbarrier_count, allocated_mbarriers;
    unsigned idle_polls;  /**< Failed waits in a row, while no thread had anything else to do. */
    CusimSite stale_wait; /**< One that a thread has passed twice in one phase. */
    Queue wgmma_inputs[MAX_THREADS / WARPGROUP_SIZE];
    ThreadQueues threads[MAX_THREADS];
} PtxState;

PtxState *ptx_state(void);

static inline ThreadQueues *own_queues(void) {
    return &ptx_state()->threads[thread_number()];
}

/** Empties the queue, and keeps its memory. */
static inline void reset_queue(Queue *queue) {
    *queue = (Queue){.pieces = queue->pieces, .capacity = queue->capacity};
}

/** Stops the program if no mbarrier was initialized at `address`. */
Mbarrier *mbarrier_at(const void *address, CusimSite site);

/** Call when a thread that waits for the mbarrier may now find its phase complete. */
void wake_pollers(void);

#endif
