/*
 * Host functions and stream callbacks.
 *
 * One runs on a thread of its own, without the lock. The call that queues it waits for it, so that
 * results do not depend on timing. But the function may be waiting for its caller, so after a
 * second the call returns. Later calls then wait for it where CUDA's rules order them after it.
 */
#ifndef CUSIM_HOST_FUNCTIONS_H
#define CUSIM_HOST_FUNCTIONS_H

#include "running_functions.h"

/** A thread that has queued none may have been started or woken by one. */
extern __thread bool has_queued_host_function;

void run_host_function(Stream *stream, cudaHostFn_t function, void *data);

/** The host now knows that the host functions so far have run, and the work before them too. */
void observe_host_functions(void);

#endif
