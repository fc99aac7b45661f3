/* The host functions that have started and not returned, and waiting for them. */
#ifndef CUSIM_RUNNING_FUNCTIONS_H
#define CUSIM_RUNNING_FUNCTIONS_H

#include "cusim/graphs.h"
#include "queues.h"

typedef struct {
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
} Callback;

/** A host function that has not returned. It is either `function` or `callback`. */
typedef struct Running {
    cudaHostNodeParams function;
    Callback callback;
    Work work;
    Clock after;   /**< A copy of the work's, since its stream may be destroyed meanwhile. */
    Ticket ticket; /**< Work that comes after this must wait for the function. */
    bool is_detached, has_returned;
    struct Running *next;
} Running;

extern Running *running_functions;

/** Waits until no host function that one of the clocks covers is running. */
void finish_host_functions(const Clock *const *clocks, int count);
void finish_all_host_functions(void);

/** The same, for a call that would not block on a GPU. It stops the program if that takes long. */
void finish_host_functions_in_time(const Clock *const *clocks, int count);

/** Memory is about to be freed, so this waits in the same way for those that were left running. */
void finish_detached_host_functions(void);

/** Whether a host function that the clock covers is still running. */
bool covers_running_host_function(const Clock *clock);

#endif
