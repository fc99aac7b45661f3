/*
 * Reconvergence: finding the lanes of a warp that a GPU would run together.
 *
 * Lanes run one after another here. That is wrong for __activemask(), and for old code that expects
 * a warp to access `volatile` memory in lockstep. So a lane waits at both until no lane of its warp
 * can run. Then the lanes that are furthest behind in the program continue, as one group.
 *
 * cusimcc compiles such code without optimization, so that addresses follow the order of the
 * source. It also marks each kernel and loop as a scope, so that iterations can be told apart.
 */
#ifndef CUSIM_CONVERGENCE_H
#define CUSIM_CONVERGENCE_H

#include <stdbool.h>
#include <stddef.h>

/** The start of a function's stack frame, on x86-64 and on aarch64. */
typedef struct Frame {
    const struct Frame *outer;
    const char *site;
} Frame;

/** A copy of the running function's frame, which stays valid after a tail call. */
#define CALL_FRAME (*(const Frame *)__builtin_frame_address(0))

/** Waits for the lanes that come to the same place. `call` is the CALL_FRAME of a hook. */
unsigned converge(Frame call);

/** Call before a kernel's volatile access, to keep the lanes of its warp in lockstep. */
void converge_at_access(const void *address, bool is_write, Frame call);

#endif
