/* The runtime calls that create, query, wait for and destroy streams. */
#include "api/graphs/capture.h"
#include "api/usage.h"
#include "queues.h"

static bool destroy_stream(cudaStream_t handle) {
    Stream *stream = find_handle(&stream_handles, handle);
    if (!stream) return false;
    leave_capture(stream);
    retire_stream(stream);
    drop_handle(&stream_handles, handle);
    return true;
}

void destroy_all_streams(void) {
    static size_t destroyed;
    wait_for_everything();
    while (destroyed < stream_handles.count)
        destroy_stream((cudaStream_t)(stream_handles.first + destroyed++));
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
    *flags = found->is_blocking ? cudaStreamDefault : cudaStreamNonBlocking;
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
    cudaError_t answer = answer_query(found->last, &found->clock, &found->was_queried);
    if (answer == cudaSuccess) wait_for_stream(found);
    return answer;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    ENTER_OUTSIDE_HOST_FUNCTION();
    Stream *found = NULL;
    TRY(find_uncaptured_stream(stream, &found));
    TRY(refuse_if_unsafe());
    wait_for_stream(found);
    return device_error ? fail(device_error) : cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    ENTER_OUTSIDE_HOST_FUNCTION();
    TRY(refuse_if_capturing());
    wait_for_everything();
    return device_error ? fail(device_error) : cudaSuccess;
}
