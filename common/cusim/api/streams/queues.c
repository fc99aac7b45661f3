#include "queues.h"

#include "api/handles.h"
#include "core/kernel_output.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "running_functions.h"
#include "trace.h"

enum { RETIRED = 256 };

Clock host_clock, promised_clock;
_Atomic bool all_is_awaited = true;

Handles stream_handles = {.first = 0x57000000};
static Stream legacy = {.is_blocking = true};
static Stream **streams, **busy; // the second has all whose work may not have been waited for
static size_t stream_count, busy_count;
static Clock all_blocking_work;
static bool per_thread_streams;

// The latest streams to be destroyed, in a ring. Once the oldest has been waited for, a new stream
// takes over its index and counts on from its last ticket, so that clocks stay small.
static Stream *retired[RETIRED];
static size_t oldest_retired;

static Stream *add_stream(Stream stream) {
    Stream *made = retired[oldest_retired];
    if (made && clock_covers(&promised_clock, made->last)) {
        retired[oldest_retired] = NULL;
    } else {
        made = allocate_permanent(sizeof *made);
        APPEND(streams, stream_count, made);
        made->last.stream = (uint32_t)stream_count;
    }
    stream.last = made->last;
    stream.is_busy = made->is_busy;
    *made = stream;
    return made;
}

void retire_stream(Stream *stream) {
    clear_clock(&stream->clock);
    if (stream->branch) return; // its capture still knows it
    retired[oldest_retired] = stream;
    oldest_retired = (oldest_retired + 1) % RETIRED;
}

cudaStream_t new_stream(bool is_blocking) {
    static uint32_t created;
    return new_handle(&stream_handles,
                      add_stream((Stream){.number = ++created, .is_blocking = is_blocking}));
}

Stream *new_node_stream(uint32_t node_number) {
    return add_stream((Stream){.node.number = node_number});
}

const Stream *stream_of(Ticket ticket) {
    return ticket.stream == 0 ? &legacy : streams[ticket.stream - 1];
}

void cusim_use_per_thread_streams(void) {
    per_thread_streams = true;
}

Stream *find_stream(cudaStream_t handle) {
    static __thread cudaStream_t of_this_thread;
    if (handle == cudaStreamPerThread || (!handle && per_thread_streams)) {
        if (!find_handle(&stream_handles, of_this_thread)) of_this_thread = new_stream(true);
        handle = of_this_thread;
    }
    return !handle || handle == cudaStreamLegacy ? &legacy : find_handle(&stream_handles, handle);
}

Ticket queue_marker(Stream *stream, const Clock *also) {
    static const Clock nothing;
    const Clock *turn = stream == &legacy     ? &all_blocking_work
                        : stream->is_blocking ? &legacy.clock
                                              : &nothing;
    if (!also) also = &nothing;
    finish_host_functions_in_time((const Clock *[]){&stream->clock, turn, also}, 3);
    // A clock that covers a ticket covers all that it waited for, which saves a long join.
    if (clock_covers(turn, stream->last) || clock_covers(also, stream->last))
        clear_clock(&stream->clock);
    join_clock(&stream->clock, turn);
    join_clock(&stream->clock, also);
    stream->last.number++;
    raise_clock(&stream->clock, stream->last);
    if (stream->is_blocking) join_clock(&all_blocking_work, &stream->clock);
    if (!stream->is_busy) APPEND(busy, busy_count, stream);
    stream->is_busy = true;
    all_is_awaited = false;
    return stream->last;
}

Work queue_work(Stream *stream, CusimOperation operation) {
    Work work = {queue_marker(stream, NULL), &stream->clock, operation.kind, current_call.name,
                 current_call.site};
    if (operation.kind > CUSIM_HOST_FUNCTION) return work;
    trace_work(&work, operation);
    check_queued(&work);
    return work;
}

void mark_finished(const Clock *clock) {
    bool are_same = host_clock.root == promised_clock.root;
    join_clock(&promised_clock, clock);
    join_clock(&host_clock, are_same ? &promised_clock : clock);
    while (busy_count > 0 && clock_covers(&promised_clock, busy[busy_count - 1]->last))
        busy[--busy_count]->is_busy = false;
    all_is_awaited = busy_count == 0;
    if (all_is_awaited) set_clock(&host_clock, &promised_clock);
}

void wait_implicitly(const Clock *clock) {
    join_clock(&host_clock, clock);
    flush_kernel_output();
}

void wait_for(const Clock *clock) {
    finish_host_functions(&clock, 1);
    mark_finished(clock);
    flush_kernel_output();
}

void wait_for_stream(Stream *stream) {
    wait_for(stream == &legacy ? &all_blocking_work : &stream->clock);
}

void wait_for_everything(void) {
    finish_all_host_functions();
    Clock all = {0};
    for (size_t i = 0; i < busy_count; i++)
        raise_clock(&all, busy[i]->last);
    wait_for(&all);
    clear_clock(&all);
}

cudaError_t answer_query(Ticket ticket, const Clock *clock, bool *was_queried) {
    *was_queried = !*was_queried && !clock_covers(&host_clock, ticket);
    // "Not ready" is an answer, so it does not become the last error.
    if (*was_queried || covers_running_host_function(clock)) return cudaErrorNotReady;
    wait_for(clock);
    return cudaSuccess;
}
