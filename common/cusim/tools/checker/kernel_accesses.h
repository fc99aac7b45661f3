/* The state that kernel_accesses.c shares with fast_path.c. */
#ifndef CUSIM_KERNEL_ACCESSES_H
#define CUSIM_KERNEL_ACCESSES_H

#include "tools/hooks/listeners.h"

extern CusimCounters counters;
extern const Work *checked_work;

static inline void count_global(Mode mode, size_t bytes) {
    if (mode == READS) counters.kernel_loads++, counters.kernel_load_bytes += bytes;
    if (mode == WRITES) counters.kernel_stores++, counters.kernel_store_bytes += bytes;
}

#endif
