/*
 * Host functions and stream callbacks.
 *
 * One runs on a thread of its own, without the lock. The call that queues it waits for it, so that
 * results do not depend on timing. But the function may be waiting for its caller, so after a
 * second the call returns. Later calls then wait for it where CUDA's rules order them after it.
 */
#ifndef CUSIM_HOST_FUNCTIONS_H
#define CUSIM_HOST_FUNCTIONS_H

#include "streams.h"

/** A thread that has queued none may have been started or woken by one, for all that we know. */
extern __thread bool has_queued_host_function;

void run_host_function(Stream *stream, cudaHostFn_t function, void *data);

/** Waits until no host function that one of the clocks covers is running. */
void finish_host_functions(const Clock *const *clocks, int count);
void finish_all_host_functions(void);

/** The same, for a call that would not block on a GPU. It stops the program if that takes long. */
void finish_host_functions_in_time(const Clock *const *clocks, int count);

/** Memory is about to be freed, so this waits in the same way for those that were left running. */
void finish_detached_host_functions(void);

/** Whether a host function that the clock covers is still running. */
bool covers_running_host_function(const Clock *clock);

/** The host now knows that the host functions so far have run, and so all that they waited for. */
void hear_from_host_functions(void);

#endif
