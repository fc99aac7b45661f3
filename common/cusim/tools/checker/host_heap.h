/* Tracks the size of each block on the host's heap, by interposing malloc and free. */
#ifndef CUSIM_HOST_HEAP_H
#define CUSIM_HOST_HEAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start;
    size_t bytes;
    bool is_from_kernel; /**< A kernel's malloc or new allocated it. */
} HeapBlock;

/** The block that contains `address`, or ends exactly there. All zero if there is none. */
HeapBlock heap_block_at(const void *address);

#endif
