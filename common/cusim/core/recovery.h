/*
 * Leaving a kernel or a runtime call early, with a GPU's sticky error.
 *
 * A finding usually ends the program. If the runtime is a guest in another program, such as Python,
 * it becomes the sticky error instead, and that program continues.
 */
#ifndef CUSIM_RECOVERY_H
#define CUSIM_RECOVERY_H

#include <setjmp.h>

#include "cusim/abi.h"

/** Whether the runtime is a shared library, in a program that cusimcc did not link. */
extern bool is_guest;

/** NULL, or where this thread continues after abort_with(). */
extern __thread sigjmp_buf *abort_target;

/** The sticky error, or cudaSuccess. */
extern cudaError_t device_error;

/** Jumps to `abort_target`. The first `error` becomes the sticky error. */
_Noreturn void abort_with(cudaError_t error);

#endif
