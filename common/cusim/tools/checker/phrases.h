/* Formats the recurring parts of a finding: a thread, an element, a piece of queued work. */
#ifndef CUSIM_PHRASES_H
#define CUSIM_PHRASES_H

#include "core/report.h"
#include "tools/hooks/listeners.h"

/** A short string that is returned by value, so that it need not be freed. */
typedef struct {
    char text[200];
} Phrase;

PRINTF_LIKE(1) Phrase phrase(const char *format, ...);

/** "reads", "writes" or "atomically updates". */
const char *verb_for(Mode mode);

/** "thread (1,0,0) of block (2,0,0)". */
Phrase thread_phrase(uint3 thread, uint3 block);

/** "element 3 of 64", in elements of the access's size. Adds the row and column for a 2D array. */
Phrase element_phrase(const Allocation *allocation, const void *address, size_t bytes);

/** The same with a given column, which may be outside the row. */
Phrase cell_phrase(const Allocation *allocation, const void *address, size_t bytes,
                   ptrdiff_t column);

/** "kernel add in stream 2", "cudaMemcpy in the default stream". */
Phrase work_phrase(CusimOperationKind kind, const char *name, Ticket ticket);

/** Adds where the memory was allocated or declared, and where it was freed. */
void add_origin(Report *report, const Allocation *allocation);

#endif
