#include "memory.h"

#include <stdlib.h>

void *allocate_zeroed(size_t count, size_t element_bytes) {
    void *memory = calloc(count ? count : 1, element_bytes);
    if (!memory) out_of_memory();
    return memory;
}

void *reallocate(void *memory, size_t bytes) {
    memory = realloc(memory, bytes);
    if (!memory) out_of_memory();
    return memory;
}

// The capacity is always a power of two, so it need not be stored.
void *grow_array(void *array, size_t count, size_t element_bytes) {
    if (array && (count & (count - 1)) != 0) return array;
    return reallocate(array, (count ? 2 * count : 1) * element_bytes);
}
