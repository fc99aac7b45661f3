#include "events.h"

#include "api/graphs/capture.h"
#include "api/handles.h"
#include "api/usage.h"
#include "core/tool_events.h"

static Handles events = {.first = 0x6e000000};

static Event *find_event(cudaEvent_t handle) {
    return find_handle(&events, handle);
}

static bool destroy_event(cudaEvent_t handle) {
    Event *event = find_event(handle);
    if (!event) return false;
    capture_record(event, NULL);
    clear_clock(&event->clock);
    clear_clock(&event->timing.awaited);
    drop_handle(&events, handle);
    usage.events--;
    return true;
}

const Handles *event_handles(void) {
    return &events;
}

void destroy_all_events(void) {
    static size_t destroyed;
    while (destroyed < events.count)
        destroy_event((cudaEvent_t)(events.first + destroyed++));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    ENTER_DEVICE();
    if (!event || flags > (cudaEventBlockingSync | cudaEventDisableTiming))
        return fail(cudaErrorInvalidValue);
    Event *made = allocate_permanent(sizeof *made);
    made->is_timed = !(flags & cudaEventDisableTiming);
    *event = new_handle(&events, made);
    usage.events++;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    ENTER_DEVICE();
    return destroy_event(event) ? cudaSuccess : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    ENTER_DEVICE();
    Event *found = find_event(event);
    Stream *queue = NULL;
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    TRY(find_stream_for_work(stream, &queue));
    capture_record(found, queue);
    if (queue->branch) return cudaSuccess;
    found->record = queue_marker(queue, NULL);
    set_clock(&found->clock, &queue->clock);
    if (found->is_timed) check_timed_record(found);
    found->nanoseconds = cusim_clock();
    found->was_queried = false;
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    ENTER_DEVICE();
    const Event *found = find_event(event);
    Stream *queue = NULL;
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    if (flags != 0) return fail(cudaErrorInvalidValue);
    TRY(find_stream_for_work(stream, &queue));
    if (queue->branch || found->branch) return capture_wait(queue, found);
    queue_marker(queue, &found->clock);
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    ENTER_DEVICE();
    Event *found = find_event(event);
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    TRY(refuse_if_captured(found));
    TRY(refuse_if_unsafe());
    return answer_query(found->record, &found->clock, &found->was_queried);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    ENTER_DEVICE();
    const Event *found = find_event(event);
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    TRY(refuse_if_captured(found));
    TRY(refuse_if_unsafe());
    wait_for(&found->clock);
    return cudaSuccess;
}

static bool has_time(const Event *event) {
    return event && event->is_timed && event->record.number != 0;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    ENTER_DEVICE();
    const Event *first = find_event(start), *last = find_event(end);
    if (!milliseconds) return fail(cudaErrorInvalidValue);
    if (first) TRY(refuse_if_captured(first));
    if (last) TRY(refuse_if_captured(last));
    if (!has_time(first) || !has_time(last)) return fail(cudaErrorInvalidResourceHandle);
    if (!clock_covers(&host_clock, first->record) || !clock_covers(&host_clock, last->record))
        return cudaErrorNotReady;
    check_elapsed_time(first, last);
    *milliseconds = (float)((double)(last->nanoseconds - first->nanoseconds) / 1e6);
    return cudaSuccess;
}
