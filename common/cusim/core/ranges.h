/* Records about ranges of addresses that do not overlap, found by address. */
#ifndef CUSIM_RANGES_H
#define CUSIM_RANGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** From `start` up to `end`. It is the first member of each record. */
typedef struct {
    uintptr_t start, end;
} Range;

typedef struct {
    size_t each; /**< The size of a record. The rest is zero at first. */
    void *tree;
    _Atomic uintptr_t lowest, highest;
} Ranges;

static inline Range range_of(const void *start, size_t bytes) {
    uintptr_t first = (uintptr_t)start;
    return (Range){first, bytes < UINTPTR_MAX - first ? first + bytes : UINTPTR_MAX};
}

/** False where there is certainly no record of `address`. Needs no lock. */
static inline bool may_hold(const Ranges *ranges, const void *address) {
    return (uintptr_t)address < ranges->highest && (uintptr_t)address >= ranges->lowest;
}

/** A record that shares a byte with `range`, or NULL. */
void *find_range(const Ranges *ranges, Range range);

/** Adds a copy of the record, in place of whatever was recorded of its bytes. */
void put_range(Ranges *ranges, const Range *record);

/** Forgets these bytes. A record that reaches beyond them keeps the rest. */
void erase_range(Ranges *ranges, Range range);

#endif
