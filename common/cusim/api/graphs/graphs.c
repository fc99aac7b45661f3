#include "graphs.h"

#include <stdlib.h>
#include <string.h>

#include "api/handles.h"
#include "core/report.h"
#include "core/support.h"

enum { STRICTEST_ALIGNMENT = 128 };

static Handles graphs[] = {
    [PLAIN_GRAPH] = {.first = 0x30000000}, [EXECUTABLE_GRAPH] = {.first = 0x38000000}};
static Handles nodes = {.first = 0x40000000};

Graph *find_graph(const void *handle, GraphKind kind) {
    return find_handle(&graphs[kind], handle);
}

Node *find_node(cudaGraphNode_t handle) {
    return find_handle(&nodes, handle);
}

static int compare_places(const void *left, const void *right) {
    size_t x = *(const size_t *)left, y = *(const size_t *)right;
    return x < y ? -1 : x > y;
}

// Returns whether the node is new to the set. New nodes mostly belong at the end.
static bool add_place(NodeSet *set, size_t place) {
    size_t at = set->count;
    while (at > 0 && set->places[at - 1] > place)
        at--;
    if (at > 0 && set->places[at - 1] == place) return false;
    APPEND(set->places, set->count, place);
    memmove(set->places + at + 1, set->places + at, (set->count - 1 - at) * sizeof place);
    set->places[at] = place;
    return true;
}

bool has_node(const NodeSet *set, size_t place) {
    return set->count > 0 && bsearch(&place, set->places, set->count, sizeof place, compare_places);
}

static bool remove_place(NodeSet *set, size_t place) {
    size_t kept = 0, before = set->count;
    for (size_t i = 0; i < before; i++)
        if (set->places[i] != place) set->places[kept++] = set->places[i];
    set->count = kept;
    return kept < before;
}

void join_nodes(NodeSet *set, const NodeSet *more) {
    for (size_t i = 0; i < more->count; i++)
        add_place(set, more->places[i]);
}

void clear_nodes(NodeSet *set) {
    free(set->places);
    *set = (NodeSet){0};
}

static Node *find_node_of(const Graph *graph, cudaGraphNode_t handle) {
    Node *found = find_node(handle);
    return found && found->graph == graph ? found : NULL;
}

bool read_nodes(NodeSet *set, const Graph *graph, const cudaGraphNode_t *handles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Node *node = handles ? find_node_of(graph, handles[i]) : NULL;
        if (!node || !add_place(set, node->place)) return false;
    }
    return true;
}

static void free_task(const Task *task) {
    if (task->type == cudaGraphNodeTypeKernel) free((void *)task->launch.arguments);
    if (task->type == cudaGraphNodeTypeGraph) free_graph(task->child);
}

void set_task(Node *node, const Task *task) {
    Task own = *task; // it may point into the task that it replaces
    if (own.type == cudaGraphNodeTypeKernel) {
        size_t bytes = own.launch.argument_bytes;
        void *arguments = aligned_alloc(STRICTEST_ALIGNMENT, round_up(bytes, STRICTEST_ALIGNMENT));
        if (!arguments) stop_too_large();
        own.launch.arguments = memcpy(arguments, own.launch.arguments, bytes);
    } else if (own.type == cudaGraphNodeTypeGraph) {
        own.child = copy_graph(own.child, PLAIN_GRAPH);
        own.child->is_owned = true;
    }
    free_task(&node->task);
    node->task = own;
}

Node *add_node(Graph *graph, const Task *task, const NodeSet *needs) {
    Node *made = allocate_zeroed(1, sizeof *made);
    *made = (Node){.task.type = cudaGraphNodeTypeEmpty, .graph = graph, .place = graph->count};
    made->handle = new_handle(&nodes, made);
    set_task(made, task);
    join_nodes(&made->needs, needs);
    APPEND(graph->nodes, graph->count, made);
    return made;
}

static void destroy_node(Node *node) {
    set_task(node, &(Task){.type = cudaGraphNodeTypeEmpty});
    clear_nodes(&node->needs);
    drop_handle(&nodes, node->handle);
    if (node->queue) retire_stream(node->queue);
    node->is_destroyed = true;
}

Graph *new_graph(GraphKind kind) {
    Graph *made = allocate_zeroed(1, sizeof *made);
    made->handle = new_handle(&graphs[kind], made);
    return made;
}

Graph *copy_graph(const Graph *graph, GraphKind kind) {
    Graph *copy = new_graph(kind);
    copy->copied_from = graph->handle;
    for (size_t i = 0; i < graph->count; i++) {
        Node *counterpart = add_node(copy, &graph->nodes[i]->task, &graph->nodes[i]->needs);
        if (graph->nodes[i]->is_destroyed) destroy_node(counterpart);
    }
    return copy;
}

void free_graph(Graph *graph) {
    for (size_t i = 0; i < graph->count; i++) {
        destroy_node(graph->nodes[i]);
        free(graph->nodes[i]);
    }
    drop_handle(&graphs[PLAIN_GRAPH], graph->handle);
    drop_handle(&graphs[EXECUTABLE_GRAPH], graph->handle);
    clear_clock(&graph->finished);
    free(graph->order);
    free(graph->nodes);
    free(graph);
}

Node *find_copy_of(const Node *original, const Graph *copy) {
    if (copy->copied_from == original->graph->handle) {
        Node *counterpart = original->place < copy->count ? copy->nodes[original->place] : NULL;
        return counterpart && !counterpart->is_destroyed ? counterpart : NULL;
    }
    Node *counterpart = NULL;
    for (size_t i = 0; i < copy->count && !counterpart; i++)
        if (copy->nodes[i]->task.type == cudaGraphNodeTypeGraph)
            counterpart = find_copy_of(original, copy->nodes[i]->task.child);
    return counterpart;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    ENTER_DEVICE();
    if (!graph || flags != 0) return fail(cudaErrorInvalidValue);
    *graph = new_graph(PLAIN_GRAPH)->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    ENTER_DEVICE();
    const Graph *found = find_graph(graph, PLAIN_GRAPH);
    if (!clone || !found) return fail(cudaErrorInvalidValue);
    *clone = copy_graph(found, PLAIN_GRAPH)->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *counterpart, cudaGraphNode_t node,
                                     cudaGraph_t clone) {
    ENTER_DEVICE();
    const Node *original = find_node(node);
    const Graph *copy = find_graph(clone, PLAIN_GRAPH);
    const Node *found = original && copy ? find_copy_of(original, copy) : NULL;
    if (!counterpart || !found) return fail(cudaErrorInvalidValue);
    *counterpart = found->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    ENTER_DEVICE();
    Graph *found = find_graph(graph, PLAIN_GRAPH);
    if (!found || found->is_owned) return fail(cudaErrorInvalidValue);
    free_graph(found);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
    ENTER_DEVICE();
    Node *found = find_node(node);
    if (!found) return fail(cudaErrorInvalidValue);
    for (size_t i = 0; i < found->graph->count; i++)
        remove_place(&found->graph->nodes[i]->needs, found->place);
    destroy_node(found);
    return cudaSuccess;
}

static cudaError_t change_edges(cudaGraph_t graph, const cudaGraphNode_t *from,
                                const cudaGraphNode_t *to, size_t count,
                                bool (*change)(NodeSet *needs, size_t place)) {
    const Graph *found = find_graph(graph, PLAIN_GRAPH);
    if (!found || (count > 0 && (!from || !to))) return fail(cudaErrorInvalidValue);
    for (size_t i = 0; i < count; i++) {
        Node *earlier = find_node_of(found, from[i]), *later = find_node_of(found, to[i]);
        if (!earlier || !later || earlier == later || !change(&later->needs, earlier->place))
            return fail(cudaErrorInvalidValue);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count) {
    ENTER_DEVICE();
    (void)edges;
    return change_edges(graph, from, to, count, add_place);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count) {
    ENTER_DEVICE();
    (void)edges;
    return change_edges(graph, from, to, count, remove_place);
}
