/*
 * Executable graphs. Each node has a stream of its own, which waits for those of the nodes that it
 * needs. So nodes with no path between them are unordered, and the checker finds their races as it
 * finds those of streams.
 */
#include <stdlib.h>
#include <string.h>

#include "api/device/launch.h"
#include "api/memory/pools.h"
#include "api/streams/host_functions.h"
#include "capture.h"
#include "core/report.h"
#include "core/support.h"

// Sorts the nodes topologically, in the order in which they were added where possible. A cycle
// leaves no order. A chain may be long, so the search keeps its own stack.
static void find_order(Graph *graph) {
    enum { UNSEEN, OPEN, PLACED };
    struct {
        size_t needs_seen, came_from;
        int state;
    } *visits = allocate_zeroed(graph->count, sizeof *visits);
    graph->order = allocate_zeroed(graph->count, sizeof *graph->order);
    size_t placed = 0;
    bool has_cycle = false;
    for (size_t first = 0; first < graph->count && !has_cycle; first++) {
        if (visits[first].state == UNSEEN) visits[first].came_from = first;
        for (size_t at = first; visits[at].state != PLACED && !has_cycle;) {
            const NodeSet *needs = &graph->nodes[at]->needs;
            visits[at].state = OPEN;
            if (visits[at].needs_seen == needs->count) {
                visits[at].state = PLACED;
                graph->order[placed++] = at;
                at = visits[at].came_from;
                continue;
            }
            size_t needed = needs->places[visits[at].needs_seen++];
            has_cycle = visits[needed].state == OPEN;
            if (visits[needed].state != UNSEEN) continue;
            visits[needed].came_from = at;
            at = needed;
        }
    }
    free(visits);
    if (has_cycle) free(graph->order), graph->order = NULL;
}

static void prepare(Graph *graph) {
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = graph->nodes[i];
        node->queue = new_node_stream((uint32_t)i + 1);
        if (node->task.type == cudaGraphNodeTypeGraph) prepare(node->task.child);
    }
    find_order(graph);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                 unsigned long long flags) {
    ENTER_DEVICE();
    const Graph *found = find_graph(graph, PLAIN_GRAPH);
    unsigned long long known =
        cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;
    if (!runnable || !found || (flags & ~known)) return fail(cudaErrorInvalidValue);
    Graph *made = copy_graph(found, EXECUTABLE_GRAPH);
    made->frees_at_launch = flags & cudaGraphInstantiateFlagAutoFreeOnLaunch;
    prepare(made); // a card accepts even a cycle here
    *runnable = made->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                          unsigned long long flags) {
    ENTER();
    return cudaGraphInstantiate(runnable, graph, flags);
}

// A host node may be running, which releases the lock for other threads.
static Graph *find_idle_graph(cudaGraphExec_t runnable) {
    const Graph *found = find_graph(runnable, EXECUTABLE_GRAPH);
    while (found && found->is_running) {
        sleep_until_a_host_function_ends();
        found = find_graph(runnable, EXECUTABLE_GRAPH);
    }
    return find_graph(runnable, EXECUTABLE_GRAPH);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) {
    ENTER_DEVICE();
    Graph *found = find_idle_graph(runnable);
    if (!found) return fail(cudaErrorInvalidValue);
    free_graph(found);
    return cudaSuccess;
}

/** One launch of a graph. */
typedef struct {
    uint32_t stream_number;
    Ticket start;
    CusimSite site;
} Run;

static void run_graph(const Graph *graph, const Run *run, Clock *clock);

static void run_task(Node *node, const Run *run) {
    Task *task = &node->task;
    current_call = task->call;
    if (task->type == cudaGraphNodeTypeKernel) {
        run_launch(node->queue, &task->launch);
    } else if (task->type == cudaGraphNodeTypeMemcpy || task->type == cudaGraphNodeTypeMemset) {
        run_graph_copy(node->queue, task->copy);
    } else if (task->type == cudaGraphNodeTypeMemAlloc || task->type == cudaGraphNodeTypeMemFree) {
        run_memory_task(node->queue, task);
    } else if (task->type == cudaGraphNodeTypeHost) {
        run_host_function(node->queue, task->host.fn, task->host.userData);
    } else if (task->type == cudaGraphNodeTypeGraph) {
        Clock clock = {0};
        set_clock(&clock, &node->queue->clock);
        run_graph(task->child, run, &clock);
        queue_marker(node->queue, &clock);
        clear_clock(&clock);
    }
}

// `clock` has what the graph waits for, and then gets all that the graph does.
static void run_graph(const Graph *graph, const Run *run, Clock *clock) {
    if (!graph->order)
        stop_unsupported(run->site, "the graph's nodes wait for each other in a cycle");
    Clock after = {0};
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = graph->nodes[graph->order[i]];
        set_clock(&after, clock);
        for (size_t k = 0; k < node->needs.count; k++)
            join_clock(&after, &graph->nodes[node->needs.places[k]]->queue->clock);
        node->queue->number = run->stream_number;
        node->queue->node.launch = run->start;
        node->queue->node.launch_site = run->site;
        queue_marker(node->queue, &after);
        if (!node->is_disabled && !device_error) run_task(node, run);
    }
    for (size_t i = 0; i < graph->count; i++)
        join_clock(clock, &graph->nodes[i]->queue->clock);
    clear_clock(&after);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
    ENTER_DEVICE();
    Graph *graph = find_idle_graph(runnable);
    if (!graph) return fail(cudaErrorInvalidValue);
    Stream *queue = NULL;
    TRY(find_uncaptured_stream(stream, &queue));
    TRY(prepare_memory_tasks(graph));
    graph->is_running = true;
    // One executable graph never runs twice at the same time, whichever streams launch it.
    Run run = {queue->number, queue_marker(queue, &graph->finished), current_call.site};
    set_clock(&graph->finished, &queue->clock);
    run_graph(graph, &run, &graph->finished);
    queue_marker(queue, &graph->finished);
    graph->is_running = false;
    wake_sleepers();
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t runnable, cudaStream_t stream) {
    ENTER_DEVICE();
    if (!find_graph(runnable, EXECUTABLE_GRAPH)) return fail(cudaErrorInvalidValue);
    return find_stream(stream) ? cudaSuccess : fail(cudaErrorInvalidResourceHandle);
}

static cudaGraphExecUpdateResultInfo compare(const Graph *old, const Graph *graph) {
    typedef cudaGraphExecUpdateResultInfo Outcome;
    if (old->count != graph->count)
        return (Outcome){.result = cudaGraphExecUpdateErrorTopologyChanged};
    Outcome outcome = {.result = cudaGraphExecUpdateSuccess};
    for (size_t i = 0; i < graph->count && outcome.result == cudaGraphExecUpdateSuccess; i++) {
        const Node *was = old->nodes[i], *node = graph->nodes[i];
        size_t bytes = node->needs.count * sizeof(size_t);
        if (was->is_destroyed != node->is_destroyed || was->needs.count != node->needs.count ||
            (bytes > 0 && memcmp(was->needs.places, node->needs.places, bytes) != 0))
            outcome = (Outcome){cudaGraphExecUpdateErrorTopologyChanged, node->handle, NULL};
        else if (was->task.type != node->task.type)
            outcome = (Outcome){cudaGraphExecUpdateErrorNodeTypeChanged, node->handle, NULL};
        else if (node->task.type == cudaGraphNodeTypeGraph)
            outcome = compare(was->task.child, node->task.child);
    }
    return outcome;
}

static void take_tasks(const Graph *old, const Graph *graph) {
    for (size_t i = 0; i < graph->count; i++) {
        const Task *task = &graph->nodes[i]->task;
        if (task->type == cudaGraphNodeTypeGraph)
            take_tasks(old->nodes[i]->task.child, task->child);
        else
            set_task(old->nodes[i], task);
    }
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome) {
    ENTER_DEVICE();
    const Graph *old = find_idle_graph(runnable), *found = find_graph(graph, PLAIN_GRAPH);
    if (!old || !found || !outcome) return fail(cudaErrorInvalidValue);
    *outcome = compare(old, found);
    if (outcome->result != cudaGraphExecUpdateSuccess) return fail(cudaErrorGraphExecUpdateFailure);
    take_tasks(old, found);
    return cudaSuccess;
}
