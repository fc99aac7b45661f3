/* cuda::pipeline. A thread's is made of cp.async groups, and a block's of two mbarriers a stage. */
#ifndef CUSIM_LIBCU_PIPELINE_H
#define CUSIM_LIBCU_PIPELINE_H

#include "libcu_barrier.h"

// clang-format off
namespace cuda {

enum class pipeline_role { producer, consumer };

struct pipeline_stage { block_barrier full, empty; };
template <thread_scope Scope, uint8_t Stages> struct pipeline_shared_state { pipeline_stage stages[Stages]; };

// `head` and `tail` count the stages that this thread has produced and consumed.
template <thread_scope Scope> struct pipeline {
    pipeline_stage *stages;
    unsigned count, head, tail;

    CUSIM_MEMBER void producer_acquire() { stages[head % count].empty.wait(head / count + 1); }
    CUSIM_MEMBER void producer_commit() {
        cusim_arrive_after_copies(&stages[head % count].full);
        stages[head++ % count].full.arrive();
    }
    CUSIM_MEMBER void consumer_wait() { stages[tail % count].full.wait(tail / count); }
    CUSIM_MEMBER void consumer_release() { stages[tail++ % count].empty.arrive(); }
};

template <> struct pipeline<thread_scope_thread> {
    unsigned head, tail;

    CUSIM_MEMBER void producer_acquire() {}
    CUSIM_MEMBER void producer_commit() { head++, cusim_commit_copies(); }
    CUSIM_MEMBER void consumer_wait() { cusim_wait_for_copies(head > tail ? head - ++tail : 0); }
    CUSIM_MEMBER void consumer_release() {}
};

CUSIM_INLINE pipeline<thread_scope_thread> make_pipeline() { return {0, 0}; }

template <uint8_t InFlight> CUSIM_INLINE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &own) {
    cusim_wait_for_copies(InFlight);
    if (own.head - own.tail > InFlight) own.tail = own.head - InFlight;
}
CUSIM_INLINE void pipeline_producer_commit(pipeline<thread_scope_thread> &, block_barrier &done) {
    cusim_arrive_after_copies(&done);
}

// With 0 producers, every thread both produces and consumes.
template <class Group, thread_scope Scope, uint8_t Stages>
CUSIM_INLINE pipeline<Scope> make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers = 0) {
    for (unsigned i = 0; i < Stages && group.thread_rank() == 0; i++) {
        init(&state->stages[i].full, producers ? producers : group.size());
        init(&state->stages[i].empty, group.size() - producers);
    }
    group.sync();
    return {state->stages, Stages, 0, 0};
}
template <class Group, thread_scope Scope, uint8_t Stages>
CUSIM_INLINE pipeline<Scope> make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
    bool produces = role == pipeline_role::producer;
    return make_pipeline(group, state, group.size() > 32 ? __syncthreads_count(produces) : __popc(__ballot_sync(group.mask ? group.mask : ~0U, produces)));
}

template <class Group, thread_scope Scope>
CUSIM_INLINE async_contract_fulfillment memcpy_async(const Group &group, void *to, const void *from, size_t bytes, pipeline<Scope> &) {
    cusim::copy_in_group(group.thread_rank(), group.size(), to, from, bytes);
    return async_contract_fulfillment::async;
}
template <thread_scope Scope>
CUSIM_INLINE async_contract_fulfillment memcpy_async(void *to, const void *from, size_t bytes, pipeline<Scope> &) {
    cusim::copy_in_group(0, 1, to, from, bytes);
    return async_contract_fulfillment::async;
}

} // namespace cuda
// clang-format on

#endif
