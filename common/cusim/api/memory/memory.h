/* The card's capacity, and what the program holds of it. */
#ifndef CUSIM_MEMORY_H
#define CUSIM_MEMORY_H

#include "api/usage.h"
#include "core/allocations.h"

size_t device_capacity(void);

/** Allocates for the current call, and counts it. */
cudaError_t allocate(CusimMemoryKind kind, void **pointer, size_t bytes);
void allocate_again(Allocation *freed);
void release(Allocation *allocation);

/** The live allocation that a call returned `pointer` for, or NULL. */
Allocation *allocation_starting_at(const void *pointer);

/** Frees all that calls have allocated or registered, as cudaDeviceReset does. */
void free_all_memory(void);

#endif
