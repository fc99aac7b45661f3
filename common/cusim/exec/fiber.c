#include "fiber.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "core/report.h"
#include "core/tool_events.h"

enum { GUARD_BYTES = 64 << 10, BATCH_BYTES = 256 * FIBER_STACK_BYTES };

// One core's stacks lie side by side. Mixed with another's, they would lose their even spread over
// the processor's caches, and a barrier could take three times as long.
static void give_stack(Fiber *fiber) {
    static __thread char *batch;
    static __thread size_t left;
    if (left == 0) {
        batch = mmap(NULL, BATCH_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (batch == MAP_FAILED) stop_too_large();
        madvise(batch, BATCH_BYTES, MADV_NOHUGEPAGE);
        left = BATCH_BYTES;
    }
    left -= FIBER_STACK_BYTES;
    fiber->stack = batch + left;
    // A guard page for every fiber of every core would exceed the system's limit on mappings.
    if (checks_are_on) mprotect(fiber->stack, GUARD_BYTES, PROT_NONE);
}

#ifdef CUSIM_ASSEMBLY_FIBERS

_Static_assert(offsetof(Fiber, result) == 8, "the switch reads it there");

// swapcontext makes a system call for the signal mask. This saves only the six registers that a
// function must preserve.
#define DEFINE_SWITCH(name, ending)                                                                \
    __asm__(".text; .globl " name "; .hidden " name "; .type " name ", @function\n" name ":\n"     \
            "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"               \
            "    mov %rsp, (%rdi)\n"                                                               \
            "    mov (%rsi), %rsp; mov 8(%rsi), %rax\n"                                            \
            "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n" ending "\n"         \
            ".size " name ", .-" name "\n")

// The processor predicts that `ret` goes back to where the call came from.
DEFINE_SWITCH("switch_fiber", "pop %rcx; jmp *%rcx");
DEFINE_SWITCH("switch_to_like_fiber", "ret");

void reset_fiber(Fiber *fiber, void (*function)(void)) {
    if (!fiber->stack) give_stack(fiber);
    // Stacks that all began at one offset in their page would compete for the same cache lines.
    size_t stagger = (uintptr_t)fiber->stack / FIBER_STACK_BYTES % 16 * 192;
    // Six registers, where the switch goes, and a null return address, which ends a backtrace.
    uintptr_t frame[8] = {[6] = (uintptr_t)function};
    fiber->state = fiber->stack + FIBER_STACK_BYTES - stagger - sizeof frame;
    memcpy(fiber->state, frame, sizeof frame);
}

#else

void reset_fiber(Fiber *fiber, void (*function)(void)) {
    if (!fiber->stack) give_stack(fiber);
    getcontext(&fiber->state);
    fiber->state.uc_stack.ss_sp = fiber->stack;
    fiber->state.uc_stack.ss_size = FIBER_STACK_BYTES;
    fiber->state.uc_link = NULL;
    makecontext(&fiber->state, function, 0);
}

uint64_t switch_fiber(Fiber *from, Fiber *to) {
    swapcontext(&from->state, &to->state);
    return from->result;
}

uint64_t switch_to_like_fiber(Fiber *from, Fiber *to) {
    return switch_fiber(from, to);
}

#endif
