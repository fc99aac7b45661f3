/* malloc and new in a kernel. */
#ifndef CUSIM_KERNEL_HEAP_H
#define CUSIM_KERNEL_HEAP_H

#include <stddef.h>

/** The size of the heap, which cudaDeviceSetLimit changes. */
extern size_t kernel_heap_bytes;

#endif
