/* Entering and leaving the runtime: one lock, the caller's location, and the error state. */
#ifndef CUSIM_CALLS_H
#define CUSIM_CALLS_H

#include "core/context.h"
#include "core/recovery.h"

/** One lock guards all the simulator's state. A thread that holds it may take it again. */
void lock_runtime(void);
void unlock_runtime(void);

/** If set, it is called whenever a thread has taken the lock. */
extern void (*after_locking)(void);

/** Gives up the lock until a host function, or a graph that may have had one, has ended. */
void sleep_until_a_host_function_ends(void);
void wake_sleepers(void);

/** The same, for at most a part of a second. Returns whether that time ran out. */
bool sleep_briefly(void);
enum { SLEEPS_PER_SECOND = 10 };

/** Set on the thread that runs a host function, while it does. */
extern __thread bool in_host_function;

/** Takes the lock and sets current_call. Returns the call before, for leave_call(). */
Call enter_call(CusimSite site, const char *name);
void leave_call(const Call *outer);

/** Starts a runtime function. The lock is released on any return. */
#define ENTER_AS(site, name)                                                                       \
    const Call outer_call __attribute__((cleanup(leave_call), unused)) = enter_call(site, name)
#define ENTER() ENTER_AS(__builtin_return_address(0), __func__)

typedef struct {
    sigjmp_buf target, *outer_target;
    unsigned times_locked;
} Recovery;

void begin_recovery(Recovery *recovery);
void end_recovery(const Recovery *recovery);

/** In a guest, a finding in the rest of this function comes back here, and runs `statement`. */
#define AFTER_A_FINDING(statement)                                                                 \
    Recovery recovery __attribute__((cleanup(end_recovery)));                                      \
    begin_recovery(&recovery);                                                                     \
    if (is_guest)                                                                                  \
        if (sigsetjmp(recovery.target, 0)) statement
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered" // that statement returns, and uses no local variable
#endif

/** Starts a runtime function that a host function may not call. */
#define ENTER_OUTSIDE_HOST_FUNCTION()                                                              \
    ENTER();                                                                                       \
    AFTER_A_FINDING(return fail(device_error));                                                    \
    if (in_host_function) return fail(cudaErrorNotPermitted)

/** Starts a runtime function that also fails once a kernel has faulted. */
#define ENTER_DEVICE()                                                                             \
    ENTER_OUTSIDE_HOST_FUNCTION();                                                                 \
    if (device_error != cudaSuccess) return fail(device_error)

/** Returns from a runtime function if `call`, which sets the last error itself, fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        cudaError_t tried = (call);                                                                \
        if (tried != cudaSuccess) return tried;                                                    \
    } while (0)

void set_last_error(cudaError_t error);

/** Makes `error` this thread's last error, and returns it. */
static inline cudaError_t fail(cudaError_t error) {
    set_last_error(error);
    return error;
}

#endif
