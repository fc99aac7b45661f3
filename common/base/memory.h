/* Allocation that never returns NULL, and arrays that grow. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/** Reports that memory has run out, and exits. Each program defines it, with its own status. */
_Noreturn void out_of_memory(void);

/** Like calloc(). */
void *allocate_zeroed(size_t count, size_t element_bytes);

/** Like realloc(). */
void *reallocate(void *memory, size_t bytes);

/** Returns `array`, reallocated if necessary to hold one more element than `count`. */
void *grow_array(void *array, size_t count, size_t element_bytes);

/** Appends an element to an array. The array starts as NULL, and only this macro may grow it. */
#define APPEND(array, count, ...)                                                                  \
    do {                                                                                           \
        (array) = grow_array(array, count, sizeof(__typeof__(*(array))));                          \
        (array)[(count)++] = __VA_ARGS__;                                                          \
    } while (0)

#endif
