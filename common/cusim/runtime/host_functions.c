#include "host_functions.h"

#include <stdlib.h>

#include "capture.h"
#include "checks.h"
#include "kernel_library.h"
#include "report.h"

enum { DETACH_SECONDS = 1, TIMEOUT_SECONDS = 8 };

typedef struct {
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
} Callback;

/** A host function that has not returned. It is either `function` or `callback`. */
typedef struct Running {
    cudaHostNodeParams function;
    Callback callback;
    Work work;
    Clock after;   /**< A copy of the work's, since its stream may be destroyed meanwhile. */
    Ticket ticket; /**< Work that comes after this must wait for the function. */
    bool is_detached, has_returned;
    struct Running *next;
} Running;

__thread bool has_queued_host_function;

static Running *running;
static Clock unheard;

static const Running *first_covered(const Clock *const *clocks, int count) {
    for (const Running *each = running; each; each = each->next)
        for (int i = 0; i < count; i++)
            if (clock_covers(clocks[i], each->ticket)) return each;
    return NULL;
}

bool covers_running_host_function(const Clock *clock) {
    return first_covered(&clock, 1);
}

static _Noreturn void report_timeout(const Running *function) {
    Report report =
        error_at(function->work.site, "endless-loop",
                 "this host function has not returned after %d seconds", TIMEOUT_SECONDS);
    add_note(&report, current_call.site, "this call waits for it");
    stop_with(&report,
              "Usual cause: a host function that waits for something that the host does later. The "
              "simulator runs work when it is queued, so release the function before you queue "
              "more behind it. Or let a thread of your own do the waiting.",
              CUSIM_EXIT_UNSUPPORTED);
}

void finish_host_functions_in_time(const Clock *const *clocks, int count) {
    for (int sleeps = 0; first_covered(clocks, count); sleeps += sleep_briefly())
        if (sleeps == TIMEOUT_SECONDS * SLEEPS_PER_SECOND)
            report_timeout(first_covered(clocks, count));
}

void finish_detached_host_functions(void) {
    Clock detached = {0};
    for (const Running *each = running; each; each = each->next)
        if (each->is_detached) raise_clock(&detached, each->ticket);
    finish_host_functions_in_time((const Clock *[]){&detached}, 1);
    clear_clock(&detached);
}

void finish_host_functions(const Clock *const *clocks, int count) {
    while (first_covered(clocks, count))
        sleep_until_a_host_function_ends();
}

void finish_all_host_functions(void) {
    while (running)
        sleep_until_a_host_function_ends();
}

void hear_from_host_functions(void) {
    if (!unheard.root) return;
    learn_of(&unheard);
    clear_clock(&unheard);
}

static void *run_on_own_thread(void *argument) {
    Running *self = argument;
    has_queued_host_function = in_host_function = true;
    lock_runtime();
    check_host_function(&self->work);
    unlock_runtime();

    if (self->function.fn)
        self->function.fn(self->function.userData);
    else
        self->callback.function(self->callback.stream, cudaSuccess, self->callback.data);

    lock_runtime();
    check_host_function(NULL);
    Running **link = &running;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    clear_clock(&self->after);
    self->has_returned = true;
    if (self->is_detached) free(self);
    wake_sleepers();
    unlock_runtime();
    return NULL;
}

static void start(Stream *stream, cudaHostNodeParams function, Callback callback) {
    Work work = queue_work(stream, (CusimOperation){.kind = CUSIM_HOST_FUNCTION});
    Running *made = allocate_zeroed(1, sizeof *made);
    // What is queued behind a graph must wait for all of it.
    Ticket ticket = stream->node.number ? stream->node.launch : work.ticket;
    *made = (Running){function, callback, work, .ticket = ticket, .next = running};
    set_clock(&made->after, work.after);
    made->work.after = &made->after;
    join_clock(&unheard, &made->after);
    has_queued_host_function = true;
    running = made;
    flush_kernel_output();

    pthread_t thread;
    if (pthread_create(&thread, NULL, run_on_own_thread, made) != 0) stop_too_large();
    pthread_detach(thread);
    for (int sleeps = 0; !made->has_returned && sleeps < DETACH_SECONDS * SLEEPS_PER_SECOND;)
        sleeps += sleep_briefly();
    made->is_detached = !made->has_returned;
    if (made->has_returned) free(made);
}

void run_host_function(Stream *stream, cudaHostFn_t function, void *data) {
    start(stream, (cudaHostNodeParams){function, data}, (Callback){0});
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    ENTER_DEVICE();
    Stream *found = NULL;
    TRY(find_stream_for_work(stream, &found));
    if (!function) return fail(cudaErrorInvalidValue);
    if (found->branch)
        capture_task(found, (Task){cudaGraphNodeTypeHost, .host = {function, data}});
    else
        run_host_function(found, function, data);
    return cudaSuccess;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags) {
    ENTER_DEVICE();
    if (!function || flags != 0) return fail(cudaErrorInvalidValue);
    Stream *found = NULL;
    TRY(find_uncaptured_stream(stream, &found));
    start(found, (cudaHostNodeParams){0}, (Callback){function, stream, data});
    return cudaSuccess;
}
