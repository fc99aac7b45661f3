/* What the headers for pipelines, barriers and TMA call. Each stands for a PTX instruction. */
#ifndef CUSIM_ASYNC_H
#define CUSIM_ASYNC_H

#include "abi.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/** cp.async of 4, 8 or 16 `bytes`. Only `source_bytes` are read, and zeros follow them. */
void cusim_copy_async(void *to, const void *from, size_t bytes, size_t source_bytes);
void cusim_commit_copies(void);
/** Waits until at most that many of the thread's latest groups are in flight. */
void cusim_wait_for_copies(unsigned in_flight);
/** The barrier's phase also waits for the thread's copies so far. */
void cusim_arrive_after_copies(void *barrier);

void cusim_barrier_init(void *barrier, unsigned count);
void cusim_barrier_expect(void *barrier, unsigned bytes);
/** Returns the number of the phase. A thread that `drops` out is not expected in later phases. */
uint64_t cusim_barrier_arrive(void *barrier, unsigned count, bool drops);
/** Whether the latest phase with that parity is complete. If not, other threads run first. */
bool cusim_barrier_test(void *barrier, uint64_t parity);

/** A copy to shared memory completes on `barrier`. One from shared memory passes NULL. */
void cusim_bulk_copy(void *to, const void *from, size_t bytes, void *barrier);
void cusim_tensor_copy(void *shared, const void *map, const int *start, unsigned rank,
                       void *barrier);
void cusim_commit_stores(void);
void cusim_wait_for_stores(unsigned in_flight);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
