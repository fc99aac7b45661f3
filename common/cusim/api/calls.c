#include "calls.h"

#include <pthread.h>

#include "core/report.h"
#include "core/tool_events.h"

void (*after_locking)(void);
__thread bool in_host_function;

static pthread_mutex_t runtime_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t host_function_ended = PTHREAD_COND_INITIALIZER;
static __thread unsigned times_locked;
static __thread cudaError_t last_error;

void lock_runtime(void) {
    if (times_locked++ > 0) return;
    pthread_mutex_lock(&runtime_lock);
    if (after_locking) after_locking();
}

void unlock_runtime(void) {
    if (--times_locked == 0) pthread_mutex_unlock(&runtime_lock);
}

void sleep_until_a_host_function_ends(void) {
    pthread_cond_wait(&host_function_ended, &runtime_lock);
}

bool sleep_briefly(void) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    long nanoseconds = end.tv_nsec + 1000000000 / SLEEPS_PER_SECOND;
    end = (struct timespec){end.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    return pthread_cond_timedwait(&host_function_ended, &runtime_lock, &end) != 0;
}

void wake_sleepers(void) {
    pthread_cond_broadcast(&host_function_ended);
}

void begin_recovery(Recovery *recovery) {
    recovery->outer_target = abort_target;
    recovery->times_locked = times_locked;
    if (is_guest) abort_target = &recovery->target;
}

void end_recovery(const Recovery *recovery) {
    abort_target = recovery->outer_target;
    while (times_locked > recovery->times_locked)
        unlock_runtime();
}

// NOLINTBEGIN(clang-analyzer-core.StackAddressEscape): it does not know of the cleanup function
static void check_before_call(void) {
    AFTER_A_FINDING(return );
    check_runtime_call();
}
// NOLINTEND(clang-analyzer-core.StackAddressEscape)

Call enter_call(CusimSite site, const char *name) {
    if (cusim_in_kernel())
        stop_unsupported(site, "a kernel calls %s, and dynamic parallelism is not simulated", name);
    lock_runtime();
    check_before_call();
    Call outer = current_call;
    if (!outer.name) current_call = (Call){site, name};
    return outer;
}

void leave_call(const Call *outer) {
    current_call = *outer;
    unlock_runtime();
}

void set_last_error(cudaError_t error) {
    last_error = error;
}

__attribute__((noinline)) CusimSite cusim_here(void) {
    return __builtin_return_address(0);
}

cudaError_t cudaPeekAtLastError(void) {
    if (cusim_in_kernel()) return cudaSuccess;
    ENTER();
    check_error_query();
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

#define NAME_CASE(name, code, text)                                                                \
    case name:                                                                                     \
        return #name;
#define TEXT_CASE(name, code, text)                                                                \
    case name:                                                                                     \
        return text;

const char *cudaGetErrorName(cudaError_t error) {
    switch (error) { CUSIM_ERRORS(NAME_CASE) }
    return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error) {
    switch (error) { CUSIM_ERRORS(TEXT_CASE) }
    return "unrecognized error code";
}
