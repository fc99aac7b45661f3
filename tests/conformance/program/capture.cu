// Stream capture: what it records, and what it forbids.
#include "../conformance.h"

static cudaStream_t trunk, side;
static cudaEvent_t event;

static __global__ void add(int *total, int more) {
    *total += more;
}

static void begin(cudaStreamCaptureMode mode) {
    MUST(cudaStreamBeginCapture(trunk, mode));
}

static void fork_side(void) {
    MUST(cudaEventRecord(event, trunk));
    MUST(cudaStreamWaitEvent(side, event, 0));
}

// Shows the answer to a call in the middle of a capture, and then what has become of that.
static void end_after(const char *question, cudaError_t answer) {
    cudaGraph_t graph = NULL;
    show_status(question, answer);
    show_status("  the end of that capture", cudaStreamEndCapture(trunk, &graph));
    if (graph) MUST(cudaGraphDestroy(graph));
    (void)cudaGetLastError();
}

static void ask_fork_and_join(int *d_totals) {
    cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    const cudaGraphNode_t *needs = NULL;
    size_t count = 0;
    SHOW(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
    fork_side();
    SHOW(cudaStreamIsCapturing(side, &status));
    SHOW_NUMBER(status);
    add<<<1, 1, 0, trunk>>>(d_totals, 1);
    add<<<1, 1, 0, side>>>(d_totals + 1, 10);
    MUST(cudaEventRecord(event, side));
    MUST(cudaStreamWaitEvent(trunk, event, 0));
    SHOW(cudaStreamGetCaptureInfo(trunk, &status, NULL, &graph, &needs, NULL, &count));
    SHOW_NUMBER(count);
    cudaGraphNode_t joint;
    MUST(cudaGraphAddEmptyNode(&joint, graph, needs, count));
    SHOW(cudaStreamUpdateCaptureDependencies(trunk, &joint, NULL, 1,
                                             cudaStreamSetCaptureDependencies));
    MUST(cudaMemcpyAsync(d_totals + 2, d_totals, 2 * sizeof(int), cudaMemcpyDefault, trunk));
    SHOW(cudaStreamEndCapture(trunk, &graph));
    MUST(cudaStreamIsCapturing(side, &status));
    SHOW_NUMBER(status);
    MUST(cudaGraphGetNodes(graph, NULL, &count));
    SHOW_NUMBER(count);
    show_device_ints("captured, not launched", d_totals, 4);
    MUST(cudaGraphInstantiate(&runnable, graph, 0));
    for (int i = 0; i < 3; i++)
        MUST(cudaGraphLaunch(runnable, trunk));
    show_device_ints("launched three times", d_totals, 4);
    MUST(cudaGraphExecDestroy(runnable));
    MUST(cudaGraphDestroy(graph));
}

static void ask_modes(void) {
    void *d_more = NULL;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    begin(cudaStreamCaptureModeGlobal);
    end_after("cudaMalloc", cudaMalloc(&d_more, 4));
    begin(cudaStreamCaptureModeRelaxed);
    end_after("cudaMalloc, relaxed", cudaMalloc(&d_more, 4));
    SHOW(cudaThreadExchangeStreamCaptureMode(&mode));
    SHOW_NUMBER(mode);
    begin(cudaStreamCaptureModeThreadLocal);
    end_after("cudaFree, on a relaxed thread", cudaFree(d_more));
    MUST(cudaThreadExchangeStreamCaptureMode(&mode));
}

static __global__ void add_from(int *total, const int *more) {
    *total += *more;
}

// A graph that allocates an int, sets it to 1, and adds it to the total.
static cudaGraph_t allocating_graph(int **d_one, int *d_total, bool frees) {
    cudaGraph_t graph;
    begin(cudaStreamCaptureModeGlobal);
    SHOW(cudaMallocAsync(d_one, sizeof(int), trunk));
    MUST(cudaMemsetAsync(*d_one, 0, sizeof(int), trunk));
    add<<<1, 1, 0, trunk>>>(*d_one, 1);
    add_from<<<1, 1, 0, trunk>>>(d_total, *d_one);
    if (frees) SHOW(cudaFreeAsync(*d_one, trunk));
    MUST(cudaStreamEndCapture(trunk, &graph));
    return graph;
}

static void ask_allocating(const char *question, bool frees, unsigned flags) {
    int *d_one = NULL, *d_total = device_zeros(1);
    size_t nodes = 0;
    cudaGraphExec_t runnable;
    cudaGraph_t graph = allocating_graph(&d_one, d_total, frees);
    MUST(cudaGraphGetNodes(graph, NULL, &nodes));
    SHOW_NUMBER(nodes);
    MUST(cudaGraphInstantiateWithFlags(&runnable, graph, flags));
    MUST(cudaGraphLaunch(runnable, trunk));
    show_status(question, cudaGraphLaunch(runnable, trunk));
    if (!frees) SHOW(cudaFreeAsync(d_one, trunk));
    SHOW(cudaGraphLaunch(runnable, trunk));
    MUST(cudaStreamSynchronize(trunk));
    show_device_ints("launches that ran", d_total, 1);
    if (!frees) SHOW(cudaFree(d_one));
    MUST(cudaGraphExecDestroy(runnable));
    MUST(cudaGraphDestroy(graph));
    MUST(cudaFree(d_total));
    (void)cudaGetLastError();
}

void ask_capture(void) {
    int *d_totals = device_zeros(4), total = 0;
    cudaGraph_t graph;
    MUST(cudaStreamCreate(&trunk));
    MUST(cudaStreamCreate(&side));
    MUST(cudaEventCreate(&event));
    ask_fork_and_join(d_totals);
    ask_modes();

    end_after("in the default stream", cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    begin(cudaStreamCaptureModeGlobal);
    end_after("a second beginning", cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
    begin(cudaStreamCaptureModeGlobal);
    end_after("waiting for the stream", cudaStreamSynchronize(trunk));
    begin(cudaStreamCaptureModeGlobal);
    end_after("waiting for another stream", cudaStreamSynchronize(side));
    begin(cudaStreamCaptureModeGlobal);
    end_after("waiting for the device", cudaDeviceSynchronize());
    begin(cudaStreamCaptureModeGlobal);
    end_after("cudaMemcpy", cudaMemcpy(&total, d_totals, sizeof total, cudaMemcpyDeviceToHost));
    begin(cudaStreamCaptureModeGlobal);
    add<<<1, 1>>>(d_totals, 1);
    SHOW(cudaGetLastError());
    end_after("more work after that launch", cudaMemsetAsync(d_totals, 0, 4, trunk));
    begin(cudaStreamCaptureModeGlobal);
    fork_side();
    end_after("work that is never joined", cudaMemsetAsync(d_totals, 0, 4, side));
    begin(cudaStreamCaptureModeGlobal);
    fork_side();
    end_after("ending in the other stream", cudaStreamEndCapture(side, &graph));
    begin(cudaStreamCaptureModeGlobal);
    MUST(cudaEventRecord(event, trunk));
    end_after("waiting for a captured event", cudaEventSynchronize(event));
    SHOW(cudaEventSynchronize(event));
    MUST(cudaEventRecord(event, side));
    begin(cudaStreamCaptureModeGlobal);
    end_after("an event from outside", cudaStreamWaitEvent(trunk, event, 0));
    begin(cudaStreamCaptureModeGlobal);
    end_after("freeing what no graph allocated", cudaFreeAsync(d_totals, trunk));
    ask_allocating("a second launch, of a graph that frees", true, 0);
    ask_allocating("a second launch, with nothing freed", false, 0);
    ask_allocating("a second launch that frees", false, cudaGraphInstantiateFlagAutoFreeOnLaunch);
    MUST(cudaFree(d_totals));
}
