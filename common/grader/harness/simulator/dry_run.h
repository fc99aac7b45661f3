/**
 * @file
 * Dry runs: calling the answer in a forked process, to see what it does under changed conditions.
 * The answer is never blamed for what goes wrong there.
 */
#ifndef HARNESS_DRY_RUN_H
#define HARNESS_DRY_RUN_H

#include "../runtime/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Forks. Returns true in the child, and false in the parent once the child has ended.
 *
 * The child calls `report`, if there is one, when it ends by harness_end_dry_run(), `exit` or
 * `abort`. The `bytes` at `result` are then copied to the parent. If the child ends in another way,
 * they become zero.
 */
bool harness_start_dry_run(int cpu_seconds, void (*report)(void), void *result, size_t bytes);

/** Hashes an output, to compare it with that of a dry run. The checker does not see the reads. */
uint64_t harness_hash(const void *start, size_t bytes);

/** Whether this is the dry run of harness_begin_probe(), in which kernels must round up. */
bool harness_is_probing(void);

/**
 * Forks a child that prints nothing, and that exits with status 0 if it needs too much time or
 * memory. Returns true in the child. In the parent it waits, and sets `*status` as waitpid() does.
 */
bool harness_fork_with_limits(int cpu_seconds, int *status);

#ifdef __cplusplus
}
#endif

#endif
