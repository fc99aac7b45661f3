/* Small things that every layer needs. */
#ifndef CUSIM_SUPPORT_H
#define CUSIM_SUPPORT_H

#include <stddef.h>

#include "base/memory.h"

/** Marks a function that the compiler or the linker makes programs call. */
#define EXPORTED __attribute__((visibility("default")))

/** A small zeroed record that is never freed. It is fast, but needs the runtime's lock. */
void *allocate_permanent(size_t bytes);

/** Reads a size in bytes, such as 64M, from the environment. */
size_t size_setting(const char *name, size_t otherwise);

static inline size_t round_up(size_t value, size_t step) {
    return (value + step - 1) / step * step;
}

static inline size_t smaller(size_t x, size_t y) {
    return x < y ? x : y;
}

static inline size_t larger(size_t x, size_t y) {
    return x > y ? x : y;
}

#endif
