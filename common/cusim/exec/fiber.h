/* Fibers: stacks that one host thread switches between, so that a GPU thread can wait. */
#ifndef CUSIM_FIBER_H
#define CUSIM_FIBER_H

#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && !defined(CUSIM_PORTABLE_FIBERS)
#define CUSIM_ASSEMBLY_FIBERS
typedef void *FiberState; // the stack pointer; the registers are on the stack
#else
#include <ucontext.h>
typedef ucontext_t FiberState;
#endif

/**
 * A GPU thread has up to 512 KiB of local memory. With an odd number of pages, the stacks do not
 * compete for the same few entries of the TLB.
 */
enum { FIBER_STACK_BYTES = 644 << 10 };

/** A Fiber of all zeros stands for the stack that the host thread is on. */
typedef struct {
    FiberState state;
    uint64_t result; /**< What its switch returns, when it goes on. */
    char *stack;
} Fiber;

/** Makes `fiber` start in `function`, which must not return. Gives it a stack if it has none. */
void reset_fiber(Fiber *fiber, void (*function)(void));

/** Leaves `from` for `to`, and returns `from->result` when some fiber switches back. */
uint64_t switch_fiber(Fiber *from, Fiber *to);

/** The same, but faster if `to` waits inside the same calls as `from` is in. */
uint64_t switch_to_like_fiber(Fiber *from, Fiber *to);

/** Prefetches what a switch to `fiber` will need. */
static inline void expect_to_switch(const Fiber *fiber) {
    const char *state = *(char *const *)&fiber->state; // the top of its stack, if it is a pointer
    __builtin_prefetch(state);
    __builtin_prefetch(state + 64);
}

#endif
