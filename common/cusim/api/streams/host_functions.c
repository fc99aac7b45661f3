#include "host_functions.h"

#include <stdlib.h>

#include "api/graphs/capture.h"
#include "core/kernel_output.h"
#include "core/report.h"
#include "core/tool_events.h"

enum { DETACH_SECONDS = 1 };

__thread bool has_queued_host_function;

static Clock unobserved;

void observe_host_functions(void) {
    if (!unobserved.root) return;
    mark_finished(&unobserved);
    clear_clock(&unobserved);
}

static void observe_if_other_thread(void) {
    if (!has_queued_host_function) observe_host_functions();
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
    Running **link = &running_functions;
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
    *made = (Running){function, callback, work, .ticket = ticket, .next = running_functions};
    set_clock(&made->after, work.after);
    made->work.after = &made->after;
    join_clock(&unobserved, &made->after);
    has_queued_host_function = true;
    after_locking = observe_if_other_thread;
    running_functions = made;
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
