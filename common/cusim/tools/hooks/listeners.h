/*
 * The events of a running kernel. Each tool that watches kernels registers a listener for them, and
 * is independent of the other tools.
 */
#ifndef CUSIM_LISTENERS_H
#define CUSIM_LISTENERS_H

#include "tools/tool.h"

/** The kind of an access. UPDATES is an atomic. Two reads or two atomics never conflict. */
typedef enum { READS, WRITES, UPDATES } Mode;

/** A Mode that also gives the kind of atomic: READS, WRITES, or UPDATES plus a CusimAtomicKind. */
typedef unsigned Action;

/** A load, a store or an atomic that the running thread is about to make. */
typedef struct {
    const char *address;
    size_t bytes;
    CusimSite site;
    Allocation *allocation; /**< The live allocation that contains the access, or NULL. */
    const char *frame;      /**< The thread's local variables lie from here up to stack_top. */
    Action action;
    uint8_t alignment; /**< What the compiler assumes: `bytes`, or 1 for most structs. */
    bool is_volatile;
    uint8_t origin; /**< An Origin. */
} Access;

/** An index that is outside the bounds of a fixed-size array type. */
typedef struct {
    long long index;
    size_t length;
    bool picks_row; /**< Whether the elements are arrays too. */
    CusimSite site;
} Overrun;

/** A tool's callbacks. Any of them may be NULL. */
typedef struct {
    void (*launch_begins)(const Work *work, const CusimLaunch *launch);
    void (*block_begins)(size_t number);
    void (*thread_runs)(unsigned thread);
    void (*access)(const Access *access);
    /** The commonest access, which comes here instead. Only the profiler needs it. */
    void (*shared_word_read)(const char *address, Allocation *array, CusimSite site);
    void (*local_access)(const Access *access);    /**< An access to the thread's stack. */
    void (*warp_access)(const WarpAccess *access); /**< Each lane's comes to `access` too. */
    void (*counted_work)(const CusimCounts *counts, CusimSite site);
    void (*overrun)(const Overrun *overrun);
    void (*thread_syncs)(void); /**< At a fence, or a __syncwarp. */
    void (*barrier_opens)(CusimSite site);
    void (*block_ends)(void);
    void (*launch_ends)(void);
} Listener;

/** Listeners are called in this order. The first three stay empty until they are switched on. */
enum { PROFILER, SPREAD, ALIASING, LOCALS, CHECKER, LISTENER_COUNT };
extern Listener listeners[LISTENER_COUNT];

#define NOTIFY(event, ...)                                                                         \
    _Pragma("GCC unroll 5") for (int i = 0; i < LISTENER_COUNT; i++) if (listeners[i].event)       \
        listeners[i]                                                                               \
            .event(__VA_ARGS__)

/** True on a host thread while it runs a kernel. */
extern __thread bool kernel_is_running;

/** True once the program is exiting because of a finding. */
extern bool checks_suspended;

/** The highest address of the running thread's stack. */
extern const char *stack_top;

static inline Mode mode_of(Action action) {
    return action < UPDATES ? (Mode)action : UPDATES;
}

#endif
