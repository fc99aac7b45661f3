/**
 * @file
 * One function, compiled for several kinds of CPU.
 */
#pragma once

#include <stdlib.h> // defines __GLIBC__

/**
 * Put before a function to compile it once for each of x86's wider vector instruction sets. The
 * program picks the widest that its CPU has when it starts, so it still runs on any machine.
 */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__CUDA_ARCH__)
#define WIDEST_CPU_VECTORS __attribute__((target_clones("avx512f", "fma", "default")))
#else
#define WIDEST_CPU_VECTORS
#endif
