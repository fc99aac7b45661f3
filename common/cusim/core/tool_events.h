/*
 * The events that the simulator reports to its tools. Each has a default that does nothing, so the
 * lower layers are complete without any tool. With checks on, the linker takes the definitions in
 * tools/ instead.
 */
#ifndef CUSIM_TOOL_EVENTS_H
#define CUSIM_TOOL_EVENTS_H

#include "cusim/abi.h"

typedef struct Allocation Allocation;
typedef struct Copy Copy;
typedef struct Event Event;
typedef struct Thread Thread;
typedef struct Work Work;

extern const bool checks_are_on;

/** The program is ending, so what it does from here on is not checked. */
void suspend_checks(void);

/** Whether accesses on this thread count as a kernel's. Returns the previous setting. */
bool check_kernel_accesses(bool is_kernel);

void check_new(Allocation *allocation);
void check_free(Allocation *allocation);
void check_host_access(const void *address, size_t bytes, bool is_write, CusimSite site);

/** A host thread uses this address, through which a host function may signal that it has run. */
void check_host_signal(const void *address, bool is_write);

/** `work` allocates or frees in the order of a stream. */
void check_whole_use(const Work *work, Allocation *allocation);

void check_queued(const Work *work);
void check_timed_record(Event *event);
void check_elapsed_time(const Event *start, const Event *end);

void check_refused_copy(const Copy *copy);
void check_accepted_copy(const Copy *copy);
void check_copy(const Work *work, const Copy *copy);
void check_copied(const Work *work, const Copy *copy);

/** What this thread does from here on is `work`; after NULL it is the host's again. */
void check_host_function(const Work *work);

void check_refused_launch(const CusimLaunch *launch, const char *reason);
void check_error_query(void);

/** Warns of the calls that have failed without the program checking. */
void check_unchecked_calls(void);

/** The host's stack below `stack_top` is the kernel's local memory. */
void check_launch_begin(const Work *work, const CusimLaunch *launch, const void *stack_top);
void check_launch_end(void);
void check_block_begin(size_t number);
void check_block_end(void);

/** `thread` runs next, on `fiber_stack`, or on the host's where that is NULL. */
void check_thread_switch(unsigned thread, const char *fiber_stack);

/** The two threads wait at different barriers. */
void check_barrier(const Thread *arriving, const Thread *first);
/** `ended` has exited without reaching the barrier at `site`. */
void check_exited_before_barrier(CusimSite site, const Thread *ended);
void check_barrier_passed(CusimSite site);
void check_thread_syncs(void);

/** The running thread calls a warp function, but is not in the mask that it gives. */
void check_lane_not_in_mask(CusimSite site, unsigned mask);
/** The running thread's shuffle reads a lane that did not take part. May change `self->result`. */
void check_absent_source(Thread *self, bool has_ended);
void check_warp_passed(unsigned warp);
void check_fence(bool is_block_scope);
void check_kernel_block(const void *start); /**< It is from a kernel's malloc or new. */
void check_bad_format(const char *format, size_t length, CusimSite site);
void check_atomic(const void *address, size_t bytes, CusimAtomicKind kind, CusimSite site,
                  const void *stack);

/** The running thread has seen something change, so it is not stuck. */
void check_progress(void);

#endif
