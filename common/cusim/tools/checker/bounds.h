/* Reports a kernel's out-of-bounds, use-after-free and misaligned accesses. */
#ifndef CUSIM_BOUNDS_H
#define CUSIM_BOUNDS_H

#include "findings.h"

/** Call for an access outside every live allocation. Returns only if the access is legal. */
void check_outside_allocations(const Access *access);

/** The value of the latest byte that a kernel has read. It may be the next index. */
extern signed char latest_byte;

/** Call for an access whose address is not a multiple of its alignment. */
void check_misaligned(const Access *access);

/**
 * Defers a bad index for a few accesses. If the array is shared or global, the access itself
 * follows, and gives a more detailed report.
 */
void defer_bad_index(const Overrun *overrun);
extern int accesses_until_bad_index;
void report_bad_index(void);

#endif
