/* What the rest of the runtime needs of memory pools. */
#ifndef CUSIM_RUNTIME_POOLS_H
#define CUSIM_RUNTIME_POOLS_H

#include "api/graphs/graphs.h"

/** Counts an allocation as freed, if it came from a pool. */
void return_to_pool(const Allocation *allocation);

/** Runs a node that allocates or frees. */
void run_memory_task(Stream *stream, const Task *task);

/** Refuses a launch that would allocate what the last one has left, unless the graph frees that. */
cudaError_t prepare_memory_tasks(const Graph *graph);

#endif
