/*
 * Marks uninitialized memory with a poison pattern, where shadow memory cannot be used.
 *
 * Libraries write to host memory without calling a hook, so shadow records would become stale.
 * Instead the memory is filled with the pattern, and is uninitialized while it still holds it.
 */
#ifndef CUSIM_POISON_H
#define CUSIM_POISON_H

#include "findings.h"

static inline bool is_poisoned_at_first(const Allocation *allocation) {
    return allocation->kind == CUSIM_MANAGED && !allocation->name && !allocation->is_sparse;
}

/** As a float or a double this is a NaN, and as an int it is negative. */
static const uint32_t POISON = 0xfff5c0de;

static inline char poison_for(const char *address) {
    return ((const char *)&POISON)[(uintptr_t)address % 4];
}

void poison(char *start, size_t bytes);

/** Whether these bytes of managed memory have never been written. */
bool is_still_poison(const Allocation *allocation, const void *address, size_t bytes);

/** Whether the whole words around these bytes hold the pattern. One byte could match by chance. */
bool holds_poison(uintptr_t start, size_t bytes);

#endif
