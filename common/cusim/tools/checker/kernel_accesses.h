/* The state that kernel_accesses.c shares with fast_path.c and dependent_launches.c. */
#ifndef CUSIM_KERNEL_ACCESSES_H
#define CUSIM_KERNEL_ACCESSES_H

#include "stream_races.h"
#include "tools/hooks/listeners.h"

extern CusimCounters counters;
extern const Work *checked_work;

/** Whether the running block is of a dependent launch, and has not yet waited. */
extern bool may_overlap_previous;
void begin_dependent_block(void);
void check_early_access(const Access *access, HistoryId id);

static inline void count_global(Mode mode, size_t bytes) {
    if (mode == READS) counters.kernel_loads++, counters.kernel_load_bytes += bytes;
    if (mode == WRITES) counters.kernel_stores++, counters.kernel_store_bytes += bytes;
}

#endif
