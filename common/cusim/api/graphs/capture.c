#include "capture.h"

#include <stdlib.h>

#include "core/support.h"

/** The record outlasts the capture, since events may still point to it. */
typedef struct Capture {
    Graph *graph;     // NULL once it has ended
    Stream **streams; // the first is where it began
    size_t stream_count;
    cudaStreamCaptureMode mode;
    pthread_t thread;
    unsigned long long id;
    bool is_spoiled;
    struct Capture *next;
} Capture;

/** A place in a capture, where a stream is or where an event was recorded. */
typedef struct Branch {
    Capture *capture;
    NodeSet tips;             // what the next node needs
    cudaGraphNode_t *handles; // the same, as cudaStreamGetCaptureInfo last gave them
} Branch;

static Capture *ongoing;
static __thread cudaStreamCaptureMode mode_of_this_thread;

static cudaError_t spoil(Capture *capture, cudaError_t error) {
    capture->is_spoiled = true;
    return fail(error);
}

static Branch *new_branch(Capture *capture) {
    Branch *made = allocate_zeroed(1, sizeof *made);
    made->capture = capture;
    return made;
}

static void drop_branch(Branch **branch) {
    if (!*branch) return;
    clear_nodes(&(*branch)->tips);
    free((*branch)->handles);
    free(*branch);
    *branch = NULL;
}

static void join_capture(Stream *stream, Capture *capture) {
    stream->branch = new_branch(capture);
    APPEND(capture->streams, capture->stream_count, stream);
}

// Returns its graph.
static Graph *end_capture(Capture *capture) {
    Capture **link = &ongoing;
    while (*link != capture)
        link = &(*link)->next;
    *link = capture->next;
    for (size_t i = 0; i < capture->stream_count; i++)
        drop_branch(&capture->streams[i]->branch);
    free(capture->streams);
    Graph *graph = capture->graph;
    graph->is_owned = false;
    capture->graph = NULL;
    return graph;
}

void leave_capture(Stream *stream) {
    if (stream->branch && stream->branch->capture->streams[0] == stream)
        free_graph(end_capture(stream->branch->capture));
}

// The default stream would have to synchronize with work that does not run.
static Capture *capture_in_the_way_of(const Stream *stream) {
    for (Capture *each = ongoing; each && stream->last.stream == 0; each = each->next)
        for (size_t i = 0; i < each->stream_count; i++)
            if (each->streams[i]->is_blocking) return each;
    return NULL;
}

cudaError_t find_stream_for_work(cudaStream_t handle, Stream **stream) {
    *stream = find_stream(handle);
    if (!*stream) return fail(cudaErrorInvalidResourceHandle);
    Capture *in_the_way = capture_in_the_way_of(*stream);
    if (in_the_way) return spoil(in_the_way, cudaErrorStreamCaptureImplicit);
    if ((*stream)->branch && (*stream)->branch->capture->is_spoiled)
        return fail(cudaErrorStreamCaptureInvalidated);
    return cudaSuccess;
}

cudaError_t find_uncaptured_stream(cudaStream_t handle, Stream **stream) {
    TRY(find_stream_for_work(handle, stream));
    if (!(*stream)->branch) return cudaSuccess;
    return spoil((*stream)->branch->capture, cudaErrorStreamCaptureUnsupported);
}

void capture_task(Stream *stream, Task task) {
    Branch *branch = stream->branch;
    task.call = current_call;
    size_t place = add_node(branch->capture->graph, &task, &branch->tips)->place;
    clear_nodes(&branch->tips);
    join_nodes(&branch->tips, &(NodeSet){&place, 1});
}

void capture_record(Event *event, const Stream *stream) {
    drop_branch(&event->branch);
    if (!stream || !stream->branch) return;
    event->branch = new_branch(stream->branch->capture);
    join_nodes(&event->branch->tips, &stream->branch->tips);
}

cudaError_t capture_wait(Stream *stream, const Event *event) {
    if (!event->branch)
        return event->record.number == 0
                   ? cudaSuccess
                   : spoil(stream->branch->capture, cudaErrorStreamCaptureIsolation);
    Capture *capture = event->branch->capture;
    if (!capture->graph) return fail(cudaErrorInvalidValue);
    if (stream->last.stream == 0) return spoil(capture, cudaErrorStreamCaptureImplicit);
    if (!stream->branch) join_capture(stream, capture);
    if (stream->branch->capture != capture) {
        capture->is_spoiled = true;
        return spoil(stream->branch->capture, cudaErrorStreamCaptureMerge);
    }
    join_nodes(&stream->branch->tips, &event->branch->tips);
    return cudaSuccess;
}

cudaError_t refuse_if_captured(const Event *event) {
    if (!event->branch) return cudaSuccess;
    Capture *capture = event->branch->capture;
    return capture->graph ? spoil(capture, cudaErrorCapturedEvent) : fail(cudaErrorInvalidValue);
}

cudaError_t refuse_if_unsafe(void) {
    cudaError_t status = cudaSuccess;
    if (mode_of_this_thread == cudaStreamCaptureModeRelaxed) return status;
    for (Capture *each = ongoing; each; each = each->next) {
        bool forbids = pthread_equal(each->thread, pthread_self())
                           ? each->mode != cudaStreamCaptureModeRelaxed
                           : each->mode == cudaStreamCaptureModeGlobal &&
                                 mode_of_this_thread == cudaStreamCaptureModeGlobal;
        if (forbids) status = spoil(each, cudaErrorStreamCaptureUnsupported);
    }
    return status;
}

cudaError_t refuse_if_capturing(void) {
    for (Capture *each = ongoing; each; each = each->next)
        each->is_spoiled = true;
    return ongoing ? fail(cudaErrorStreamCaptureUnsupported) : cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    ENTER_DEVICE();
    static unsigned long long last_id;
    Stream *found = find_stream(stream);
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    if ((unsigned)mode > cudaStreamCaptureModeRelaxed) return fail(cudaErrorInvalidValue);
    if (found->last.stream == 0) return fail(cudaErrorStreamCaptureUnsupported);
    if (found->branch) return fail(cudaErrorIllegalState);
    Capture *made = allocate_permanent(sizeof *made);
    *made = (Capture){.graph = new_graph(PLAIN_GRAPH),
                      .mode = mode,
                      .thread = pthread_self(),
                      .id = ++last_id,
                      .next = ongoing};
    made->graph->is_owned = true;
    ongoing = made;
    join_capture(found, made);
    return cudaSuccess;
}

// Whether every node leads to the end of the branch.
static bool has_joined_all(const Branch *branch) {
    const Graph *graph = branch->capture->graph;
    bool *is_needed = allocate_zeroed(graph->count, sizeof(bool)), has_joined = true;
    for (size_t i = 0; i < graph->count; i++)
        for (size_t k = 0; k < graph->nodes[i]->needs.count; k++)
            is_needed[graph->nodes[i]->needs.places[k]] = true;
    for (size_t i = 0; i < graph->count; i++)
        has_joined &= is_needed[i] || graph->nodes[i]->is_destroyed || has_node(&branch->tips, i);
    free(is_needed);
    return has_joined;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    ENTER_DEVICE();
    const Stream *found = find_stream(stream);
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    if (graph) *graph = NULL;
    if (!found->branch) return fail(cudaErrorIllegalState);
    Capture *capture = found->branch->capture;
    if (capture->streams[0] != found) return spoil(capture, cudaErrorStreamCaptureUnmatched);
    bool is_wrong_thread = capture->mode != cudaStreamCaptureModeRelaxed &&
                           !pthread_equal(capture->thread, pthread_self());
    cudaError_t status = is_wrong_thread                  ? cudaErrorStreamCaptureWrongThread
                         : capture->is_spoiled            ? cudaErrorStreamCaptureInvalidated
                         : !has_joined_all(found->branch) ? cudaErrorStreamCaptureUnjoined
                                                          : cudaSuccess;
    Graph *made = end_capture(capture);
    if (status == cudaSuccess && graph)
        *graph = made->handle;
    else
        free_graph(made);
    return status == cudaSuccess ? status : fail(status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **needs, const cudaGraphEdgeData **edges,
                                     size_t *count) {
    ENTER_DEVICE();
    const Stream *found = find_stream(stream);
    if (!found) return fail(cudaErrorInvalidResourceHandle);
    if (!status) return fail(cudaErrorInvalidValue);
    if (capture_in_the_way_of(found)) return fail(cudaErrorStreamCaptureImplicit);
    Branch *branch = found->branch;
    *status = !branch                       ? cudaStreamCaptureStatusNone
              : branch->capture->is_spoiled ? cudaStreamCaptureStatusInvalidated
                                            : cudaStreamCaptureStatusActive;
    if (*status != cudaStreamCaptureStatusActive) return cudaSuccess;
    if (id) *id = branch->capture->id;
    if (graph) *graph = branch->capture->graph->handle;
    if (edges) *edges = NULL;
    if (count) *count = branch->tips.count;
    if (!needs) return cudaSuccess;
    free(branch->handles);
    *needs = branch->handles = allocate_zeroed(branch->tips.count, sizeof(cudaGraphNode_t));
    for (size_t i = 0; i < branch->tips.count; i++)
        branch->handles[i] = branch->capture->graph->nodes[branch->tips.places[i]]->handle;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
    ENTER();
    return cudaStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL, NULL);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *needs,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags) {
    ENTER_DEVICE();
    (void)edges;
    Stream *found = NULL;
    TRY(find_stream_for_work(stream, &found));
    if (!found->branch) return fail(cudaErrorIllegalState);
    NodeSet given = {0};
    bool is_valid = flags <= cudaStreamSetCaptureDependencies &&
                    read_nodes(&given, found->branch->capture->graph, needs, count);
    if (is_valid && flags == cudaStreamSetCaptureDependencies) clear_nodes(&found->branch->tips);
    if (is_valid) join_nodes(&found->branch->tips, &given);
    clear_nodes(&given);
    return is_valid ? cudaSuccess : fail(cudaErrorInvalidValue);
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode) {
    if (!mode || (unsigned)*mode > cudaStreamCaptureModeRelaxed) return fail(cudaErrorInvalidValue);
    cudaStreamCaptureMode before = mode_of_this_thread;
    mode_of_this_thread = *mode;
    *mode = before;
    return cudaSuccess;
}
