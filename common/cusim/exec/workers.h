/* A pool of host threads, one per core. */
#ifndef CUSIM_WORKERS_H
#define CUSIM_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

/** Set on the threads of the pool. */
extern __thread bool is_worker;

/**
 * Calls `job(context, i)` for each i below `count`, starting them in that order, and returns when
 * all are done. With the checks on, the calling thread makes every call.
 */
void run_on_all_cores(void (*job)(const void *context, size_t i), const void *context,
                      size_t count);

#endif
