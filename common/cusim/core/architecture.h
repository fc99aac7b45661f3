/* The simulated card's compute capability, which `-arch` chooses. */
#ifndef CUSIM_ARCHITECTURE_H
#define CUSIM_ARCHITECTURE_H

#include <stddef.h>

/** A block's shared memory without cudaFuncSetAttribute, and the most that any card allows. */
enum { DEFAULT_SHARED_BYTES = 48 << 10, MAX_SHARED_BYTES = 227 << 10 };

enum { MULTIPROCESSORS = 4 };

/** Such as 90 for 9.0. It is the highest that any file asks for, and 80 if none does. */
int compute_capability(void);

/** A block's limit of shared memory after cudaFuncSetAttribute. */
size_t shared_bytes_limit(void);

#endif
