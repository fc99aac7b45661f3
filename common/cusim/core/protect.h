/* Fast mode protects device memory, so that the host faults when it uses a device pointer. */
#ifndef CUSIM_PROTECT_H
#define CUSIM_PROTECT_H

#include "allocations.h"

void protect_from_host(const Allocation *allocation);
void stop_protecting(const Allocation *allocation);

/** Kernels and copies run between these two calls. */
void open_device_memory(void);
void close_device_memory(void);

#endif
