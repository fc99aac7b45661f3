#include "streams.h"

#include "capture.h"
#include "checks.h"
#include "handles.h"
#include "host_functions.h"
#include "kernel_library.h"
#include "memory.h"
#include "support.h"
#include "trace.h"

enum { RETIRED = 256 };

Clock host_clock, promised_clock;
_Atomic bool all_is_awaited = true;

static Handles handles = {.first = 0x57000000};
static Stream legacy = {.takes_turns = true};
static Stream **streams, **busy; // the second has all whose work may not have been waited for
static size_t stream_count, busy_count;
static Clock all_work_that_takes_turns;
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
        made = lasting_record(sizeof *made);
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

static cudaStream_t new_stream(bool takes_turns) {
    static uint32_t created;
    return new_handle(&handles,
                      add_stream((Stream){.number = ++created, .takes_turns = takes_turns}));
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
        if (!find_handle(&handles, of_this_thread)) of_this_thread = new_stream(true);
        handle = of_this_thread;
    }
    return !handle || handle == cudaStreamLegacy ? &legacy : find_handle(&handles, handle);
}

Ticket queue_marker(Stream *stream, const Clock *also) {
    static const Clock nothing;
    const Clock *turn = stream == &legacy     ? &all_work_that_takes_turns
                        : stream->takes_turns ? &legacy.clock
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
    if (stream->takes_turns) join_clock(&all_work_that_takes_turns, &stream->clock);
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

void learn_of(const Clock *clock) {
    bool are_same = host_clock.root == promised_clock.root;
    join_clock(&promised_clock, clock);
    join_clock(&host_clock, are_same ? &promised_clock : clock);
    while (busy_count > 0 && clock_covers(&promised_clock, busy[busy_count - 1]->last))
        busy[--busy_count]->is_busy = false;
    all_is_awaited = busy_count == 0;
    if (all_is_awaited) set_clock(&host_clock, &promised_clock);
}

void happen_to_wait_for(const Clock *clock) {
    join_clock(&host_clock, clock);
    flush_kernel_output();
}

void wait_for(const Clock *clock) {
    finish_host_functions(&clock, 1);
    learn_of(clock);
    flush_kernel_output();
}

void wait_for_stream(Stream *stream) {
    wait_for(stream == &legacy ? &all_work_that_takes_turns : &stream->clock);
}

static void wait_for_everything(void) {
    finish_all_host_functions();
    Clock all = {0};
    for (size_t i = 0; i < busy_count; i++)
        raise_clock(&all, busy[i]->last);
    wait_for(&all);
    clear_clock(&all);
}

cudaError_t answer_query(Ticket ticket, const Clock *clock, bool *was_asked) {
    *was_asked = !*was_asked && !clock_covers(&host_clock, ticket);
    // "Not ready" is an answer, so it does not become the last error.
    if (*was_asked || covers_running_host_function(clock)) return cudaErrorNotReady;
    wait_for(clock);
    return cudaSuccess;
}

static bool destroy_stream(cudaStream_t handle) {
    Stream *stream = find_handle(&handles, handle);
    if (!stream) return false;
    leave_capture(stream);
    retire_stream(stream);
    drop_handle(&handles, handle);
    return true;
}

const Handles *stream_handles(void) {
    return &handles;
}

void destroy_all_streams(void) {
    static size_t destroyed;
    wait_for_everything();
    while (destroyed < handles.count)
        destroy_stream((cudaStream_t)(handles.first + destroyed++));
    usage.streams = 0;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    ENTER_DEVICE();
    if (!stream || flags > cudaStreamNonBlocking) return fail(cudaErrorInvalidValue);
    *stream = new_stream(flags != cudaStreamNonBlocking);
    usage.streams++;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    (void)priority; // a priority promises no order
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    ENTER_DEVICE();
    const Stream *found = find_stream(stream);
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    if (!flags) return fail(cudaErrorInvalidValue);
    *flags = found->takes_turns ? cudaStreamDefault : cudaStreamNonBlocking;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    ENTER_DEVICE();
    if (!destroy_stream(stream)) return fail(cudaErrorInvalidResourceHandle);
    usage.streams--;
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    ENTER_DEVICE();
    Stream *found = NULL;
    TRY(find_uncaptured_stream(stream, &found));
    TRY(refuse_if_unsafe());
    cudaError_t answer = answer_query(found->last, &found->clock, &found->was_asked);
    if (answer == cudaSuccess) wait_for_stream(found);
    return answer;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    ENTER_OUTSIDE_HOST_FUNCTION();
    Stream *found = NULL;
    TRY(find_uncaptured_stream(stream, &found));
    TRY(refuse_if_unsafe());
    wait_for_stream(found);
    return device_fault() ? fail(device_fault()) : cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    ENTER_OUTSIDE_HOST_FUNCTION();
    TRY(refuse_if_capturing());
    wait_for_everything();
    return device_fault() ? fail(device_fault()) : cudaSuccess;
}
