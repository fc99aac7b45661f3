/* Stops the program with a clear message before the checker uses up the host's memory. */
#ifndef CUSIM_MEMORY_LIMIT_H
#define CUSIM_MEMORY_LIMIT_H

#include <stddef.h>

/** Counts bytes that the checker has allocated (or freed, if negative), and enforces the limit. */
void track_checker_memory(ptrdiff_t bytes);

/** Stops the program if the host does not have `bytes` more to spare. */
void require_host_memory(size_t bytes);

#endif
